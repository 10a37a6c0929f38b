package io.github.closureguard.generated;

/** Ways through helpers, often past a decoy that is not serializable and must not be mixed up with the value. */
final class Detours {
    private final Draft draft;

    Detours(Draft draft) {
        this.draft = draft;
    }

    Value taking(Value value, Value decoy) {
        String type = value.type();
        String code = value.code();
        String bad = decoy.code();
        return switch (draft.below(10)) {
            case 0 -> new Value(type, "Main.<" + type + ">same(" + code + ")");
            case 1 -> new Value(type, "Main.<" + type + ">second(" + bad + ", " + code + ")");
            case 2 -> draft.factory(type, "weigh(same(" + bad + ")); return same(" + code + ");");
            case 3 -> draft.factory("Box", "weigh(box(" + bad + ")); return box(" + code + ");");
            case 4 -> draft.factory("Object", "Object it = " + bad + "; weigh(it); it = " + code + "; return it;");
            case 5 -> Value.object("box(" + code + ").content");
            case 6 -> new Value(type, draft.chain(type, "", "return " + code + ";") + "()");
            case 7 -> downAndUp(code, bad);
            case 8 -> storedAtTheBottom(code, bad);
            default -> draft.factory(type, "return " + code + ";");
        };
    }

    private Value downAndUp(String code, String decoy) {
        String chain = draft.chain("Object", "Object it", draft.pick("return it;", "return box(it);"));
        return draft.factory("Object", "weigh(%1$s(%2$s)); return %1$s(%3$s);".formatted(chain, decoy, code));
    }

    private Value storedAtTheBottom(String code, String decoy) {
        String cell = draft.cellClass();
        String chain = draft.chain("void", cell + " cell, Object it", "cell.item = it;");
        return draft.factory(
                cell,
                "%1$s(new %2$s(), %3$s); var cell = new %2$s(); %1$s(cell, %4$s); return cell;"
                        .formatted(chain, cell, decoy, code));
    }
}
