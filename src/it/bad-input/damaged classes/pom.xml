<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>it</groupId>
    <artifactId>bad-input</artifactId>
    <version>1</version>
  </parent>
  <artifactId>damaged-classes</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>@asm.version@</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Not for compiling: javac stops at a broken jar. -->
      <id>broken-jar</id>
      <dependencies>
        <dependency>
          <groupId>org.ow2.asm</groupId>
          <artifactId>asm</artifactId>
          <version>@asm.version@</version>
          <scope>system</scope>
          <systemPath>${project.basedir}/broken.jar</systemPath>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
