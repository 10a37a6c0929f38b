/** Carries out remedies in Java and Scala source files. Only this package needs the parsers. */
@NullMarked
package io.github.closureguard.fix;

import org.jspecify.annotations.NullMarked;
