package io.github.closureguard.fix;

import io.github.closureguard.api.Edit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Names the local copies in one file, and lets closures share one that is in scope. */
final class Locals {
    /** @param value tells which copies hold the same */
    private record Local(String name, Object value, Span scope) {}

    private final SourceText source;
    private final List<Local> declared = new ArrayList<>();

    Locals(SourceText source) {
        this.source = source;
    }

    /** Such as {@code localRate} for {@code rate} and for {@code getRate()}. */
    static String usualName(Edit.Copy copy) {
        String name = copy.path().getLast().name().replaceFirst("^get(?=\\p{Lu})", "");
        return "local" + capitalized(name.replaceAll("[^\\p{L}\\p{N}_]|^_+|_+$", ""));
    }

    static String capitalized(String name) {
        return name.isEmpty() ? "Value" : name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
    }

    /** The copy of this value that is in scope throughout a range; null if there is none. */
    @Nullable
    String find(Object value, Span range) {
        return declared.stream()
                .filter(local -> local.value.equals(value) && local.scope.contains(range))
                .map(Local::name)
                .findFirst()
                .orElse(null);
    }

    /** A name that the file does not have, nor any new one whose scope meets this. */
    String declare(String wanted, Object value, Span scope) {
        return declare(wanted, value, scope, scope);
    }

    /** The same, for a name that is taken beyond where it is set, as in the cases of a Java switch. */
    String declare(String wanted, Object value, Span scope, Span taken) {
        String name = wanted;
        for (int suffix = 2; isTaken(name, taken); suffix++) {
            name = wanted + suffix;
        }
        declared.add(new Local(name, value, scope));
        return name;
    }

    private boolean isTaken(String name, Span scope) {
        return source.hasWord(name)
                || declared.stream()
                        .anyMatch(local -> local.name.equals(name)
                                && local.scope.start() < scope.end()
                                && scope.start() < local.scope.end());
    }
}
