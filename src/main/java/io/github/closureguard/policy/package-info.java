/** Decides which findings count: patterns, severities, allowed captures and the baseline. */
@NullMarked
package io.github.closureguard.policy;

import org.jspecify.annotations.NullMarked;
