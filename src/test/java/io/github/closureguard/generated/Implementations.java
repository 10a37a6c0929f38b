package io.github.closureguard.generated;

import static io.github.closureguard.generated.Draft.UNKNOWN_FALSE;

import java.util.List;

/** Calls through an interface, of which the receiver gives a value and the other implementations give decoys. */
final class Implementations {
    private final Draft draft;

    Implementations(Draft draft) {
        this.draft = draft;
    }

    Value giving(Value value) {
        String cell = draft.cellClass();
        String type = draft.fresh("Source");
        boolean stores = draft.chance(50);
        String signature = stores ? "void give(%s cell, Object it)".formatted(cell) : "Object give(Object it)";
        String method = "public " + signature + (stores ? " { cell.item = %s; }" : " { return %s; }");
        draft.add("interface %s { %s; }".formatted(type, signature));
        int others = draft.pick(List.of(1, 1, 2, 2, 3, 5, 20));
        int position = draft.below(others + 1);
        String receiver = "";
        for (int i = 0; i <= others; i++) {
            if (i == position) {
                receiver = implement(type, method.formatted("it"));
            } else {
                implement(type, method.formatted(draft.plain("InOtherImplementation")));
            }
        }
        if (draft.chance(25)) {
            receiver = "%s ? %s : %s".formatted(UNKNOWN_FALSE, implement(type, method.formatted("\"text\"")), receiver);
        }
        String call = stores
                ? "var cell = new %s(); source.give(cell, it); return cell;".formatted(cell)
                : "return source.give(it);";
        String ask = draft.method("Object", "ask", type + " source, Object it", call);
        return Value.object("%s(%s, %s)".formatted(ask, byDetour(type, receiver), value.code()));
    }

    private String implement(String type, String method) {
        String name = draft.fresh("Variant");
        draft.add("static class %s implements %s { %s }".formatted(name, type, method));
        return "new " + name + "()";
    }

    private String byDetour(String type, String receiver) {
        return switch (draft.below(4)) {
            case 0 -> draft.factory(type, "return " + receiver + ";").code();
            case 1 -> "(%s) box(%s).content".formatted(type, receiver);
            default -> receiver;
        };
    }
}
