<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>jdk-8</artifactId>
    <version>1</version>
  </parent>
  <artifactId>nightly</artifactId>

  <dependencies>
    <dependency>
      <groupId>it</groupId>
      <artifactId>jobs</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>
</project>
