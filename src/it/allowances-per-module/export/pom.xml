<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>allowances-per-module</artifactId>
    <version>1</version>
  </parent>
  <artifactId>export</artifactId>

  <properties>
    <exporter>shop.Export.Csv</exporter>
  </properties>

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

  <build>
    <plugins>
      <plugin>
        <groupId>io.github.closureguard</groupId>
        <artifactId>closureguard-maven-plugin</artifactId>
        <configuration>
          <allowedCaptures combine.self="override">
            <allowedCapture>
              <in>${exporter}#write</in>
            </allowedCapture>
            <allowedCapture>
              <in>shop.Misspelt</in>
            </allowedCapture>
          </allowedCaptures>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
