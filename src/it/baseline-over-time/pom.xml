<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>
  <artifactId>baseline-over-time</artifactId>

  <description>Each folder under src is the same class on another day.</description>

  <build>
    <sourceDirectory>src/${edition}</sourceDirectory>
    <directory>target/${edition}</directory>
  </build>
</project>
