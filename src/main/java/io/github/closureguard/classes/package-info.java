/** Finds and reads class files in folders, jars and the JDK. No class is ever loaded. */
@NullMarked
package io.github.closureguard.classes;

import org.jspecify.annotations.NullMarked;
