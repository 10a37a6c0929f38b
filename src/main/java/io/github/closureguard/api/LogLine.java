package io.github.closureguard.api;

/** One line for a build's log. The text holds no line break or other control character, and no level prefix. */
public record LogLine(Level level, String text) {

    public enum Level {
        ERROR,
        WARNING,
        INFO
    }
}
