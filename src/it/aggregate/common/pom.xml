<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>aggregate</artifactId>
    <version>1</version>
  </parent>
  <artifactId>common</artifactId>
</project>
