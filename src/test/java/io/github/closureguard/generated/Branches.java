package io.github.closureguard.generated;

import static io.github.closureguard.generated.Draft.UNKNOWN_FALSE;

/**
 * Branches that give a value. For the run to be a fair judge, the side that it does not take is either harmless or
 * ruled out by the class files.
 */
final class Branches {
    private final Draft draft;

    Branches(Draft draft) {
        this.draft = draft;
    }

    Value choosing(Value value) {
        String kept = value.asObject();
        return switch (draft.below(11)) {
            case 0, 1 -> byFlagOfCaller(kept);
            case 2, 3 -> byCorrelatedTests(kept);
            case 4, 5 -> byClass(kept);
            case 6, 7 -> byNullTest(kept);
            case 8, 9 -> byOptional(kept);
            default -> draft.factory("Object", "return %s ? \"text\" : %s;".formatted(UNKNOWN_FALSE, kept));
        };
    }

    private Value byFlagOfCaller(String kept) {
        boolean flag = draft.chance(50);
        String body = draft.pick(
                        "return TEST ? it : DECOY;",
                        "if (TEST) return it; return DECOY;",
                        "Object chosen = DECOY; if (TEST) chosen = it; return chosen;")
                .replace("TEST", flag ? "flag" : "!flag")
                .replace("DECOY", draft.plain("BehindFlag"));
        String parameters = "boolean flag, Object it";
        String choose = draft.chance(30)
                ? draft.chain("Object", parameters, body)
                : draft.method("Object", "choose", parameters, body);
        String otherCaller = draft.chance(50) ? "weigh(%s(%s, \"text\")); ".formatted(choose, !flag) : "";
        return draft.factory("Object", otherCaller + "return %s(%s, %s);".formatted(choose, flag, kept));
    }

    private Value byCorrelatedTests(String kept) {
        String cell = draft.cellClass();
        String tests = draft.pick(
                        "Object chosen = flag ? DECOY : it; if (!flag) cell.item = chosen;",
                        "Object chosen = it; if (flag) chosen = DECOY; if (flag) weigh(chosen); else cell.item = chosen;",
                        "cell.other = it; if (!flag) cell.item = DECOY; weigh(cell); if (!flag) cell.item = null;")
                .replace("DECOY", draft.plain("BehindCorrelatedTests"));
        String choose = draft.method(
                cell,
                "choose",
                "boolean flag, Object it",
                "var cell = new %s(); %s return cell;".formatted(cell, tests));
        return new Value(cell, "%s(%s, %s)".formatted(choose, UNKNOWN_FALSE, kept));
    }

    private Value byClass(String kept) {
        String decoy = draft.plain("BehindClassTest");
        String either = "%s ? %s : \"text\"".formatted(UNKNOWN_FALSE, decoy);
        return switch (draft.below(6)) {
            case 0 -> choice("Object", "given instanceof Plain ? it : given", decoy, kept);
            case 1 -> choice("Object", "given instanceof Serializable ? given : it", decoy, kept);
            case 2 -> choice("Object", "given instanceof String ? it : " + decoy, "\"text\"", kept);
            case 3 -> choice("Object", "given instanceof String ? new Object[] {given, it} : null", either, kept);
            case 4 -> choice("Object", "given instanceof Plain ? null : new Object[] {given, it}", either, kept);
            default -> choice("Object", "new Object[] {(String) given, it}", either, kept);
        };
    }

    private Value byNullTest(String kept) {
        String decoy = draft.plain("BehindNullTest");
        return switch (draft.below(4)) {
            case 0 -> choice("Object", "given == null ? it : " + decoy, "null", kept);
            case 1 -> choice("Object", "given != null ? it : " + decoy, "new Date(0)", kept);
            case 2 -> choice("Object", "given == null ? null : it", decoy, kept);
            default ->
                draft.factory(
                        "Object",
                        "var cell = new %s(); cell.item = new Box(%s); if (cell.item == null) cell.item = %s; return cell;"
                                .formatted(draft.cellClass(), kept, decoy));
        };
    }

    private Value byOptional(String kept) {
        String type = "Optional<Object>";
        String decoy = draft.plain("BehindOptional");
        String empty = "Optional.empty()";
        String present = "Optional.of(\"text\")";
        return switch (draft.below(6)) {
            case 0 -> choice(type, "given.isPresent() ? " + decoy + " : it", empty, kept);
            case 1 -> choice(type, "given.isEmpty() ? " + decoy + " : it", present, kept);
            case 2 -> choice(type, "given.map(any -> (Object) " + decoy + ").orElse(it)", empty, kept);
            case 3 -> choice(type, "new Object[] {given.orElse(" + decoy + "), it}", present, kept);
            case 4 -> choice(type, "given.orElseGet(() -> it)", empty, kept);
            default -> choice(type, "given.isPresent() ? given.get() : it", "Optional.of(box(" + kept + "))", "null");
        };
    }

    /** A call of a new method that computes {@code result} from its parameters {@code given} and {@code it}. */
    private Value choice(String givenType, String result, String given, String it) {
        String choose = draft.method("Object", "choose", givenType + " given, Object it", "return " + result + ";");
        return Value.object("%s(%s, %s)".formatted(choose, given, it));
    }
}
