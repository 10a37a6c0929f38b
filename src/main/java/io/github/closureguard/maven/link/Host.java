package io.github.closureguard.maven.link;

import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the work asks of Maven. It passes arrays, since Java 8 cannot read the immutable lists of later versions. */
public interface Host {
    /** Logs the lines as one block, so that those of modules built in parallel do not mingle. */
    void log(Line... lines);

    /** Shows a problem marker in the IDE, on the POM if there is no source file. */
    void mark(@Nullable File source, int line, String text, boolean error);

    /** The jars of the source parsers, which are downloaded if need be. */
    List<File> parsers();
}
