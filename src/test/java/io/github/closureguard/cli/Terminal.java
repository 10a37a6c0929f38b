package io.github.closureguard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a run of the command line, in this JVM, leaves on the screen. */
record Terminal(int status, String out, String err) {

    /** Runs the arguments. {@code folder} holds the files that have a default name. */
    static Terminal run(Path folder, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = new Main(folder, out, err)
                .run(Stream.of(arguments).map(String::valueOf).toList());
        return new Terminal(status, out.toString(), err.toString());
    }

    String all() {
        return out + err;
    }

    Terminal exits(int expected) {
        assertThat(status).as("the exit status after%n%s", all()).isEqualTo(expected);
        assertThat(all()).doesNotContain("\tat ");
        return this;
    }
}
