/**
 * What passes between a goal and its work, within one JVM or between two. This package is compiled for Java 8, and
 * knows neither Maven nor the analysis.
 */
// NullAway checks it all the same, but javac warns of @NullMarked under Java 8, which has no modules.
package io.github.closureguard.maven.link;
