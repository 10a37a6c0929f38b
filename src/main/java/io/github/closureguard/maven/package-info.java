/** The Maven goals. Each turns a module and its configuration into one request, and shows the result. */
@NullMarked
package io.github.closureguard.maven;

import org.jspecify.annotations.NullMarked;
