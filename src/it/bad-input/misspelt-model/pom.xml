<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>bad-input</artifactId>
    <version>1</version>
  </parent>
  <artifactId>misspelt-model</artifactId>

  <build>
    <plugins>
      <plugin>
        <groupId>io.github.closureguard</groupId>
        <artifactId>closureguard-maven-plugin</artifactId>
        <configuration>
          <models>
            <model>grid.model</model>
          </models>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
