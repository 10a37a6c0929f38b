/** Turns a result into text and files. */
@NullMarked
package io.github.closureguard.report;

import org.jspecify.annotations.NullMarked;
