package io.github.closureguard.generated;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** A program that is being written: the members of its class so far, and the dice. */
final class Draft {
    /** False in every run, which the class files do not show. */
    static final String UNKNOWN_FALSE = "Boolean.getBoolean(\"unset\")";

    /** Prints nothing, and makes a helper more than a bare forwarder. */
    static final String LOG_LINE = "System.getLogger(\"job\").log(System.Logger.Level.TRACE, \"step\"); ";

    private static final List<Integer> CHAIN_LENGTHS = List.of(1, 2, 4, 6, 7, 8, 8);

    private final Random random;
    private final List<String> members = new ArrayList<>();
    private int names;

    Draft(long seed) {
        // Random's first draws are nearly the same for neighbouring seeds.
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    String members() {
        return String.join("\n", members);
    }

    void add(String member) {
        members.add(member);
    }

    /** Adds a static method, and returns its name. */
    String method(String type, String prefix, String parameters, String body) {
        String name = fresh(prefix);
        add("private static %s %s(%s) { %s }".formatted(type, name, parameters, body));
        return name;
    }

    Value factory(String type, String body) {
        return new Value(type, method(type, "make", "", body) + "()");
    }

    /** Adds methods that each hand their arguments to the next, down to {@code body}, and returns the first's name. */
    String chain(String type, String parameters, String body) {
        String arguments = parameters.replaceAll("[^ ,]+ ", "");
        String log = chance(70) ? LOG_LINE : "";
        String name = method(type, "bottom", parameters, log + body);
        for (int i = pick(CHAIN_LENGTHS); i > 1; i--) {
            String call = "%s(%s);".formatted(name, arguments);
            name = method(type, "relay", parameters, log + (type.equals("void") ? call : "return " + call));
        }
        return name;
    }

    /**
     * An allocation that is not serializable, of a class that no other allocation has.
     *
     * @param role starts the class's name, so that an error which blames it tells what was misread
     */
    String plain(String role) {
        String name = fresh(role);
        add("static class %s extends Plain {}".formatted(name));
        return "new " + name + "()";
    }

    /** A serializable class with the fields {@code item} and {@code other}: the program's shared one, or a new one. */
    String cellClass() {
        if (chance(30)) {
            return "Cell";
        }
        String name = fresh("Cell");
        add(cellClass(name));
        return name;
    }

    static String cellClass(String name) {
        return "static class %s implements Fn { private Object item, other;".formatted(name)
                + " public int getAsInt() { return weigh(item) + weigh(other); } }";
    }

    /** The declaration of a private field, which is sometimes transient. */
    String field(String type, String name, String ending) {
        return "  private %s%s %s%s%n".formatted(chance(20) ? "transient " : "", type, name, ending);
    }

    /** A sum that reads some of the candidates. */
    String weighSome(List<String> candidates) {
        return candidates.stream()
                .filter(candidate -> chance(60))
                .map(candidate -> " + weigh(" + candidate + ")")
                .collect(joining("", "1", ""));
    }

    String fresh(String prefix) {
        return prefix + names++;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean chance(int percent) {
        return below(100) < percent;
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }
}
