/** Knows what each compiler makes of a closure, and turns it back into source terms. */
@NullMarked
package io.github.closureguard.closures;

import org.jspecify.annotations.NullMarked;
