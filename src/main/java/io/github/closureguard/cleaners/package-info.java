/** What an engine's closure cleaner removes from a graph. */
@NullMarked
package io.github.closureguard.cleaners;

import org.jspecify.annotations.NullMarked;
