<!-- The build starts with an empty local repository, and downloads from the usual one, which has the parsers. -->
<settings>
  <mirrors>
    <mirror>
      <id>usual</id>
      <mirrorOf>*</mirrorOf>
      <url>@localRepositoryUrl@</url>
    </mirror>
  </mirrors>
</settings>
