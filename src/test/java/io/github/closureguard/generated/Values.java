package io.github.closureguard.generated;

import java.util.List;

/** Picks a random value: a leaf, or a construct round smaller values. */
final class Values {
    private static final List<Value> SERIALIZABLE = List.of(
            new Value("String", "\"text\""),
            new Value("Integer", "Integer.valueOf(4)"),
            new Value("Date", "new Date(0)"),
            new Value("int[]", "new int[2]"),
            new Value("Object", "java.util.regex.Pattern.compile(\"a\")"),
            new Value("Object", "Thread.State.NEW"),
            new Value("Plain[]", "new Plain[0]"),
            new Value("List<Plain>", "new ArrayList<Plain>()"),
            new Value("Object", "null"));

    private static final List<Value> NOT_SERIALIZABLE = List.of(
            new Value("Object", "new Object()"),
            new Value("Writer", "new StringWriter()"),
            new Value("Optional<String>", "Optional.of(\"text\")"),
            new Value("Set<String>", "new HashMap<String, String>().keySet()"),
            new Value("IntSupplier", "((IntSupplier) () -> 1)"));

    private final Draft draft;

    Values(Draft draft) {
        this.draft = draft;
    }

    Value any(int depth) {
        Value value = depth <= 0 ? leaf() : construct(depth - 1);
        return draft.chance(35) ? Value.object(value.code()) : value;
    }

    private Value construct(int depth) {
        return switch (draft.below(19)) {
            case 0, 1, 2 -> leaf();
            case 3, 4 -> new Containers(draft).holding(any(depth));
            case 5, 6 -> new Detours(draft).taking(any(depth), notSerializable("PassedBy"));
            case 7, 8, 9 -> new Holders(draft, this).holder(depth);
            case 10 -> new Closures(draft, this).closure(depth, draft.chance(80));
            case 11, 12 -> new Branches(draft).choosing(any(depth));
            case 13 -> new Implementations(draft).giving(any(depth));
            case 14, 15 -> new Loops(draft).leaving(any(depth));
            default -> new Overwrites(draft).leaving(any(depth));
        };
    }

    private Value leaf() {
        return draft.chance(22) ? notSerializable("Plain") : draft.pick(SERIALIZABLE);
    }

    private Value notSerializable(String role) {
        return draft.chance(60) ? new Value("Plain", draft.plain(role)) : draft.pick(NOT_SERIALIZABLE);
    }
}
