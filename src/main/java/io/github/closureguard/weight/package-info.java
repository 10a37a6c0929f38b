/** How many bytes the objects of a graph take in a stream, and which of them travel for nothing. */
@NullMarked
package io.github.closureguard.weight;

import org.jspecify.annotations.NullMarked;
