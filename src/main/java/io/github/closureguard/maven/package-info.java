/**
 * The Maven goals. Each turns a module and its configuration into settings, and shows what comes back. This package is
 * compiled for Java 8, so that the goals load wherever Maven runs.
 */
// NullAway checks it all the same, but javac warns of @NullMarked under Java 8, which has no modules.
package io.github.closureguard.maven;
