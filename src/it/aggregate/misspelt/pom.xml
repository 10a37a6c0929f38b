<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>aggregate</artifactId>
    <version>1</version>
  </parent>
  <artifactId>misspelt</artifactId>

  <dependencies>
    <dependency>
      <groupId>it</groupId>
      <artifactId>common</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.github.closureguard</groupId>
        <artifactId>closureguard-maven-plugin</artifactId>
        <configuration>
          <severities>
            <lost-sate>off</lost-sate>
          </severities>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
