<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>
  <artifactId>founding-cases</artifactId>

  <properties>
    <!-- The Scala plugin would pass this on as a flag that Scala 2.11 lacks. -->
    <maven.compiler.release/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_${scala.binary.version}</artifactId>
    </dependency>
  </dependencies>

  <build>
    <directory>target/scala-${scala.binary.version}</directory>
    <plugins>
      <plugin>
        <groupId>net.alchim31.maven</groupId>
        <artifactId>scala-maven-plugin</artifactId>
        <configuration>
          <args>
            <!-- On the boot class path, Scala 2.11 cannot see the javax.tools of JDK 17. -->
            <arg>-nobootcp</arg>
          </args>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>scala-2.11</id>
      <properties>
        <scala.binary.version>2.11</scala.binary.version>
        <scala.version>2.11.12</scala.version>
        <spark.version>2.4.8</spark.version>
      </properties>
    </profile>
    <profile>
      <id>scala-2.12</id>
      <properties>
        <scala.binary.version>2.12</scala.binary.version>
        <scala.version>2.12.20</scala.version>
        <spark.version>3.5.10</spark.version>
      </properties>
    </profile>
  </profiles>
</project>
