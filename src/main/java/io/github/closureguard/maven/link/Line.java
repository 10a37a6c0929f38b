package io.github.closureguard.maven.link;

import java.io.Serializable;

/** One line for Maven's log. */
public final class Line implements Serializable {
    private static final long serialVersionUID = 1L;

    public enum Level {
        ERROR,
        WARNING,
        INFO
    }

    public final Level level;
    public final String text;

    public Line(Level level, String text) {
        this.level = level;
        this.text = text;
    }
}
