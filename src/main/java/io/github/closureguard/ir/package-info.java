/** Turns a method into instructions that are linked to the makers of their operands. */
@NullMarked
package io.github.closureguard.ir;

import org.jspecify.annotations.NullMarked;
