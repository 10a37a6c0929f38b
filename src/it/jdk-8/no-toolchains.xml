<!-- In place of the user's own file, which may list a new JDK. -->
<toolchains/>
