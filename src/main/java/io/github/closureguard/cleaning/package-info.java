/** What an engine's closure cleaner removes, and what the code on the worker reads and writes. */
@NullMarked
package io.github.closureguard.cleaning;

import org.jspecify.annotations.NullMarked;
