/** What the code on the worker reads and writes of a shipped graph. */
@NullMarked
package io.github.closureguard.worker;

import org.jspecify.annotations.NullMarked;
