/** The rules, each from a cleaned graph and its worker code to faults, and the wording of their findings. */
@NullMarked
package io.github.closureguard.rules;

import org.jspecify.annotations.NullMarked;
