<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>class-path</artifactId>
    <version>1</version>
  </parent>
  <artifactId>job</artifactId>

  <dependencies>
    <dependency>
      <groupId>it</groupId>
      <artifactId>client</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>driver</id>
      <dependencies>
        <dependency>
          <groupId>it</groupId>
          <artifactId>driver</artifactId>
          <version>1</version>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
