<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>bad-input</artifactId>
    <version>1</version>
  </parent>
  <artifactId>damaged-classes</artifactId>

  <profiles>
    <profile>
      <!-- Not for compiling: javac stops at a broken jar. -->
      <id>broken-jar</id>
      <dependencies>
        <dependency>
          <groupId>it</groupId>
          <artifactId>broken</artifactId>
          <version>1</version>
          <scope>system</scope>
          <systemPath>${project.basedir}/broken.jar</systemPath>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
