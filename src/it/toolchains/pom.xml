<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>
  <artifactId>toolchains</artifactId>

  <packaging>pom</packaging>

  <modules>
    <module>build-wide</module>
    <module>per-plugin</module>
  </modules>
</project>
