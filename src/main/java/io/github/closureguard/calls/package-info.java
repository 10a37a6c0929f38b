/** Facts about the whole program that need no data flow: call targets, callers, and who writes a field. */
@NullMarked
package io.github.closureguard.calls;

import org.jspecify.annotations.NullMarked;
