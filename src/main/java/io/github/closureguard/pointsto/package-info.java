/** Answers "what can this value be?" and "what is done with this object?", in a calling context. */
@NullMarked
package io.github.closureguard.pointsto;

import org.jspecify.annotations.NullMarked;
