package io.github.closureguard.report;

import io.github.closureguard.api.ClosureReport.Name;
import io.github.closureguard.api.Location;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** How much of a name, or of a list of names, an explanation shows. */
enum Spelling {
    /** Source names without packages, and long lists cut short. */
    SHORT,
    /** Qualified source names, with the names in class files where those differ. */
    FULL;

    private static final int LONGEST_SHORT_LIST = 8;

    /** Text that may hold qualified type names. */
    String text(String source) {
        return this == FULL ? source : withoutPackages(source);
    }

    String name(String source, String bytecode) {
        boolean same =
                bytecode.isEmpty() || source.equals(bytecode.replace('/', '.')) || source.startsWith(bytecode + ": ");
        return this == FULL && !same ? source + " [" + bytecode + "]" : text(source);
    }

    String names(List<Name> names) {
        // Bridges and specialized variants of a method have one name in source.
        Set<String> spelled = new LinkedHashSet<>();
        for (Name name : names) {
            spelled.add(name(name.source(), name.bytecode()));
        }
        return list(List.copyOf(spelled));
    }

    String list(List<String> items) {
        if (this == FULL || items.size() <= LONGEST_SHORT_LIST + 1) {
            return String.join(", ", items);
        }
        return String.join(", ", items.subList(0, LONGEST_SHORT_LIST)) + " and " + (items.size() - LONGEST_SHORT_LIST)
                + " more";
    }

    /** Such as {@code Pricing.scala:31}, which also selects the closure there. */
    static String position(Location location) {
        String file = location.sourcePath().substring(location.sourcePath().lastIndexOf('/') + 1);
        return location.line() > 0 ? file + ":" + location.line() : file;
    }

    /** Drops each run of dotted lower-case words that leads up to a capitalized one. */
    private static String withoutPackages(String text) {
        StringBuilder rest = new StringBuilder(text.length());
        int word = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c != '.' && !Character.isJavaIdentifierPart(c)) {
                word = rest.length() + 1;
            } else if (Character.isUpperCase(c)
                    && rest.length() > word
                    && text.charAt(i - 1) == '.'
                    && Character.isLowerCase(rest.charAt(word))) {
                rest.setLength(word);
            }
            rest.append(c);
        }
        return rest.toString();
    }
}
