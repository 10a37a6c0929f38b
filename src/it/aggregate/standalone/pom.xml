<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>it</groupId>
  <artifactId>standalone</artifactId>
  <version>1</version>
  <description>Inherits nothing, and does not know the plugin.</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>it</groupId>
      <artifactId>common</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>
</project>
