package io.github.closureguard.generated;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lambdas, method references, and anonymous and local classes. */
final class Closures {
    private final Draft draft;
    private final Values values;

    Closures(Draft draft, Values values) {
        this.draft = draft;
        this.values = values;
    }

    /** A closure, made by a method of a new class, over some of that method's parameters and that class's fields. */
    Value closure(int depth, boolean serializable) {
        String owner = draft.fresh("Owner");
        boolean instance = draft.chance(50);
        List<Value> arguments = IntStream.range(0, 1 + draft.below(3))
                .mapToObj(i -> values.any(depth))
                .toList();
        List<String> parameters =
                IntStream.range(0, arguments.size()).mapToObj(i -> "p" + i).toList();
        List<String> visible = new ArrayList<>(parameters);
        if (instance) {
            visible.addAll(List.of("state", "self()"));
        }
        Value state = values.any(depth - 1);
        String type = serializable ? "Fn" : "IntSupplier";
        draft.add(
                "static class %s%s {%n%s  private Object self() { return \"own\"; }%n  private %s%s make(%s) { %s }%n}"
                        .formatted(
                                owner,
                                draft.chance(75) ? " implements Serializable" : "",
                                draft.field(state.type(), "state", " = " + state.code() + ";"),
                                instance ? "" : "static ",
                                type,
                                IntStream.range(0, arguments.size())
                                        .mapToObj(i -> arguments.get(i).type() + " " + parameters.get(i))
                                        .collect(joining(", ")),
                                shape(type, draft.weighSome(visible), draft.weighSome(visible))));
        String receiver = instance ? "new " + owner + "()" : owner;
        return new Value(type, receiver + arguments.stream().map(Value::code).collect(joining(", ", ".make(", ")")));
    }

    /** The body of a method that returns a closure computing {@code sum}; code around it computes {@code aside}. */
    private String shape(String type, String sum, String aside) {
        return draft.pick(
                        "return () -> SUM;",
                        "int aside = ASIDE; return () -> aside + SUM;",
                        "return new TYPE() { public int getAsInt() { return SUM; } };",
                        "class Local implements TYPE { public int getAsInt() { return SUM; } } return new Local();",
                        "return () -> ((IntSupplier) () -> SUM).getAsInt();",
                        "return () -> new IntSupplier() { public int getAsInt() { return SUM; } }.getAsInt();",
                        "TYPE inner = () -> SUM; return inner::getAsInt;",
                        "java.util.function.Supplier<TYPE> outer = () -> { int aside = ASIDE; return () -> SUM; };"
                                + " return outer.get();")
                .replace("TYPE", type)
                .replace("ASIDE", aside)
                .replace("SUM", sum);
    }
}
