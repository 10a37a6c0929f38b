/** What the goals do, in Maven's JVM or in a forked one. This package does not know Maven, nor which JVM it is in. */
@NullMarked
package io.github.closureguard.maven.work;

import org.jspecify.annotations.NullMarked;
