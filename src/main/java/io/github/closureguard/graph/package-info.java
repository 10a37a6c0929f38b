/** Builds the graph of objects that serialization would write. */
@NullMarked
package io.github.closureguard.graph;

import org.jspecify.annotations.NullMarked;
