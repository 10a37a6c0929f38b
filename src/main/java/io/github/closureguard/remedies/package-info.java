/** Chooses the edits that remove a finding, and proves from the class files that they keep what the program computes. */
@NullMarked
package io.github.closureguard.remedies;

import org.jspecify.annotations.NullMarked;
