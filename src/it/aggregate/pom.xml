<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>
  <artifactId>aggregate</artifactId>

  <packaging>pom</packaging>

  <modules>
    <module>common</module>
    <module>billing</module>
    <module>export</module>
    <module>legacy</module>
    <module>unbound</module>
    <module>misspelt</module>
    <module>standalone</module>
  </modules>
</project>
