<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>aggregate</artifactId>
    <version>1</version>
  </parent>
  <artifactId>unbound</artifactId>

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
        <executions>
          <execution>
            <id>default</id>
            <phase>none</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
