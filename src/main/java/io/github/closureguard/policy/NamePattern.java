package io.github.closureguard.policy;

import org.codehaus.plexus.util.SelectorUtils;

/** A type's name as a user writes it: {@code com.acme.Outer.Inner}, {@code Outer$Inner}, {@code com.acme.*}. */
final class NamePattern {
    private final String pattern;

    NamePattern(String text) {
        pattern = dotted(text);
    }

    /** Whether the text can be a name at all, as opposed to a path, a signature or a list. */
    static boolean isWellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isSpaceChar(c) || Character.isISOControl(c) || "/\\#:;,()<>\"'%".indexOf(c) >= 0) {
                return false;
            }
        }
        return !text.isEmpty() && !text.startsWith(".") && !text.endsWith(".") && !text.contains("..");
    }

    /** A pattern that begins with a capital has no package, and stands for that name in any. */
    boolean matches(String name) {
        String dotted = dotted(name);
        return SelectorUtils.match(pattern, dotted)
                || (!pattern.isEmpty()
                        && Character.isUpperCase(pattern.charAt(0))
                        && SelectorUtils.match("*." + pattern, dotted));
    }

    boolean hasWildcard() {
        return hasWildcard(pattern);
    }

    static boolean hasWildcard(String text) {
        return text.indexOf('*') >= 0 || text.indexOf('?') >= 0;
    }

    /** Nested classes and Scala objects have a {@code $} in class files, and none in source. */
    private static String dotted(String name) {
        String dotted = name.replace("$.", ".").replace("$$", ".").replace('$', '.');
        return dotted.endsWith(".") ? dotted.substring(0, dotted.length() - 1) : dotted;
    }
}
