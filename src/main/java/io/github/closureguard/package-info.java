/** Checks offline whether closures can be shipped. Start at {@link io.github.closureguard.ClosureGuard}. */
@NullMarked
package io.github.closureguard;

import org.jspecify.annotations.NullMarked;
