<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>bad-input</artifactId>
    <version>1</version>
  </parent>
  <artifactId>blended-allowance</artifactId>

  <build>
    <plugins>
      <plugin>
        <groupId>io.github.closureguard</groupId>
        <artifactId>closureguard-maven-plugin</artifactId>
        <configuration>
          <allowedCaptures>
            <allowedCapture>
              <in>shop.Billing</in>
            </allowedCapture>
          </allowedCaptures>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
