/** Answers, on demand and in a calling context, what a value can be and where it goes. */
@NullMarked
package io.github.closureguard.flow;

import org.jspecify.annotations.NullMarked;
