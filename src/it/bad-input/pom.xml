<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>
  <artifactId>bad-input</artifactId>

  <packaging>pom</packaging>

  <modules>
    <module>damaged classes</module>
    <module>misspelt-model</module>
    <module>blended-allowance</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <groupId>io.github.closureguard</groupId>
        <artifactId>closureguard-maven-plugin</artifactId>
        <configuration>
          <allowedCaptures>
            <allowedCapture>
              <type>shop.Model</type>
            </allowedCapture>
          </allowedCaptures>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
