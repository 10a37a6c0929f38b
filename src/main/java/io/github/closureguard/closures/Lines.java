package io.github.closureguard.closures;

import io.github.closureguard.api.Location;

/** Cites a line for a reader who is at another place, which may be in another file. */
public final class Lines {
    private Lines() {}

    /** Such as " at line 12 of Base.scala"; empty if the line is not known. */
    public static String at(Location cited, Location reader) {
        return cited.line() > 0 ? " at " + name(cited, reader) : "";
    }

    /** A file goes by its name, or by its path if the reader's own file has that name too. */
    public static String name(Location cited, Location reader) {
        String line = "line " + cited.line();
        if (cited.sourcePath().equals(reader.sourcePath())) {
            return line;
        }
        return line + " of " + file(cited, reader);
    }

    /** The shortest name by which the reader can tell which file it is. */
    public static String file(Location cited, Location reader) {
        boolean namesake = !cited.sourcePath().equals(reader.sourcePath())
                && fileName(cited).equals(fileName(reader));
        return namesake ? cited.sourcePath() : fileName(cited);
    }

    private static String fileName(Location location) {
        return location.sourcePath().substring(location.sourcePath().lastIndexOf('/') + 1);
    }
}
