/** The command line: arguments and a configuration file in, a request to the facade, an exit status out. */
@NullMarked
package io.github.closureguard.cli;

import org.jspecify.annotations.NullMarked;
