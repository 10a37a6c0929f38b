package io.github.closureguard.generated;

import java.util.List;

/** Loops that clear or set a field of every cell in a group. No group is empty, so each loop's body runs. */
final class Loops {
    /** @param creation makes a group of the cells {@code first} and {@code second}, and names it {@code GROUP} */
    private record Loop(String name, String creation, String code) {}

    private static final String LIST = "var GROUP = new ArrayList<CELL>(); GROUP.add(first); GROUP.add(second);";
    private static final String ARRAY = "CELL[] GROUP = {first, second};";
    private static final String MAP =
            "var GROUP = new HashMap<String, CELL>(); GROUP.put(\"a\", first); GROUP.put(\"b\", second);";

    private static final List<Loop> LOOPS = List.of(
            new Loop("ListLoop", LIST, "for (CELL cell : GROUP) { BODY }"),
            new Loop(
                    "ListIndexLoop", LIST, "for (int i = 0; i < GROUP.size(); i++) { CELL cell = GROUP.get(i); BODY }"),
            new Loop("ListForEach", LIST, "GROUP.forEach(cell -> { BODY });"),
            new Loop("StreamForEach", LIST, "GROUP.stream().forEach(cell -> { BODY });"),
            new Loop("ArrayLoop", ARRAY, "for (CELL cell : GROUP) { BODY }"),
            new Loop("ArrayIndexLoop", ARRAY, "for (int i = 0; i < GROUP.length; i++) { CELL cell = GROUP[i]; BODY }"),
            new Loop("MapValuesLoop", MAP, "for (CELL cell : GROUP.values()) { BODY }"),
            new Loop("MapForEach", MAP, "GROUP.forEach((key, cell) -> { BODY });"));

    private final Draft draft;

    Loops(Draft draft) {
        this.draft = draft;
    }

    Value leaving(Value value) {
        Loop loop = draft.pick(LOOPS);
        String steps = switch (draft.below(6)) {
            case 0, 1 -> "first.other = it; second.item = " + decoy(loop) + "; " + over(loop, "group", clearing());
            case 2 -> "first.item = " + decoy(loop) + "; " + over(loop, "group", "cell.item = it;");
            case 3 -> over(loop, "group", "cell.item = it;");
            case 4 -> "first.other = it; " + over(loop, "group", clearing());
            default ->
                "first.item = it; "
                        + loop.creation().replace("GROUP", "spares").replaceAll("first|second", "new CELL()") + " "
                        + over(loop, "spares", clearing());
        };
        String body = "CELL first = new CELL(), second = new CELL(); %s %s return %s;"
                .formatted(
                        loop.creation().replace("GROUP", "group"),
                        steps,
                        draft.pick("group", "group", "new Object[] {first, second}"));
        String method = draft.method("Object", "loop", "Object it", body.replace("CELL", draft.cellClass()));
        return Value.object(method + "(" + value.code() + ")");
    }

    private String decoy(Loop loop) {
        return draft.plain("UndoneBy" + loop.name());
    }

    private String clearing() {
        return draft.pick("cell.item = null;", "cell.item = \"text\";", "if (cell.item != null) cell.item = null;");
    }

    private static String over(Loop loop, String group, String body) {
        return loop.code().replace("GROUP", group).replace("BODY", body);
    }
}
