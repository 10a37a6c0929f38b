<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>
  <artifactId>allowances-per-module</artifactId>

  <packaging>pom</packaging>

  <modules>
    <module>common</module>
    <module>scoring</module>
    <module>export</module>
    <module>billing</module>
    <module>empty</module>
    <module>resources-only</module>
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
              <reason>The model is the payload.</reason>
            </allowedCapture>
            <allowedCapture>
              <in>shop.Retired</in>
              <reason>Inherited, and in no module.</reason>
            </allowedCapture>
          </allowedCaptures>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
