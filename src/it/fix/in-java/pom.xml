<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>fix</artifactId>
    <version>1</version>
  </parent>
  <artifactId>in-java</artifactId>

  <properties>
    <project.build.sourceEncoding>ISO-8859-1</project.build.sourceEncoding>
  </properties>

  <build>
    <sourceDirectory>jobs</sourceDirectory>
  </build>
</project>
