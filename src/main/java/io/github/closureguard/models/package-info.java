/** What is known about engines and libraries, read from model files. */
@NullMarked
package io.github.closureguard.models;

import org.jspecify.annotations.NullMarked;
