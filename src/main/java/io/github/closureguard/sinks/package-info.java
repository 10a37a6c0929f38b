/** Finds the places where a value is handed over for serialization. */
@NullMarked
package io.github.closureguard.sinks;

import org.jspecify.annotations.NullMarked;
