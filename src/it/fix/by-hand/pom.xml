<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>fix</artifactId>
    <version>1</version>
  </parent>
  <artifactId>by-hand</artifactId>
</project>
