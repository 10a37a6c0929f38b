<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>
  <artifactId>scala-job</artifactId>

  <properties>
    <scala.version>3.3.6</scala.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.scala-lang</groupId>
      <artifactId>scala3-library_3</artifactId>
      <version>${scala.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_${scala.binary.version}</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>net.alchim31.maven</groupId>
        <artifactId>scala-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>io.github.closureguard</groupId>
        <artifactId>closureguard-maven-plugin</artifactId>
        <configuration>
          <allowedCaptures>
            <allowedCapture>
              <in>shop.pricing.Pricing#byName</in>
              <reason>An object goes by its plain name.</reason>
            </allowedCapture>
          </allowedCaptures>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
