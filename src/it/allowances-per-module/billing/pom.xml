<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>allowances-per-module</artifactId>
    <version>1</version>
  </parent>
  <artifactId>billing</artifactId>

  <dependencies>
    <dependency>
      <groupId>it</groupId>
      <artifactId>common</artifactId>
      <version>1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_${scala.binary.version}</artifactId>
    </dependency>
  </dependencies>
</project>
