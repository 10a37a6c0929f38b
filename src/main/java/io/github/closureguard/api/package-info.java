/** What goes into an analysis and what comes out. With {@code ClosureGuard}, this is the whole public API. */
@NullMarked
package io.github.closureguard.api;

import org.jspecify.annotations.NullMarked;
