/** Runs the stages in order, from class files to findings. */
@NullMarked
package io.github.closureguard.analysis;

import org.jspecify.annotations.NullMarked;
