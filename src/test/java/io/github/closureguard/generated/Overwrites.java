package io.github.closureguard.generated;

import static io.github.closureguard.generated.Draft.UNKNOWN_FALSE;

/**
 * Two stores in a row. Either the second undoes a decoy that the first has stored, or it goes to a place nearby, and
 * the value of the first stays.
 */
final class Overwrites {
    private final Draft draft;

    Overwrites(Draft draft) {
        this.draft = draft;
    }

    Value leaving(Value value) {
        boolean undone = draft.chance(65);
        String body = switch (draft.below(8)) {
            case 0 -> ofMapKey(undone);
            case 1 -> ofArrayCell(undone);
            case 2, 3 -> ofField(undone, "DeepHelper", this::inDeepHelper);
            case 4, 5 -> ofField(undone, "Interface", this::throughInterface);
            case 6 -> ofField(undone, "Alias", this::throughAlias);
            default -> ofField(undone, "LinkedAlias", this::throughLinkedAlias);
        };
        return Value.object(draft.method("Object", "overwrite", "Object it", body) + "(" + value.code() + ")");
    }

    /** Writes statements that set {@code target.item} to {@code next}. */
    private interface Store {
        String into(String cellClass);
    }

    private String ofMapKey(boolean undone) {
        String stores = undone
                ? "map.put(\"a\", %s); ".formatted(draft.plain("UndoneByMapKey"))
                        + draft.pick("map.put(\"a\", it);", "map.put(\"b\", it); map.remove(\"a\");")
                : "map.put(\"a\", it); " + draft.pick("map.put(\"b\", \"text\");", "map.remove(\"b\");");
        return "var map = new HashMap<String, Object>(); " + stores + " return map;";
    }

    private String ofArrayCell(boolean undone) {
        String stores = undone
                ? "array[0] = %s; array[0] = it;".formatted(draft.plain("UndoneByArrayCell"))
                : "array[0] = it; array[1] = \"text\";";
        return "var array = new Object[2]; " + stores + " return array;";
    }

    private String ofField(boolean undone, String way, Store store) {
        String cell = draft.cellClass();
        String first = undone
                ? "cell.item = %s; var target = cell; ".formatted(draft.plain("UndoneBy" + way))
                        + draft.pick("Object next = it;", "cell.other = it; Object next = null;")
                : "cell.item = it; var target = new %s(); Object next = null;".formatted(cell);
        return "var cell = new %s(); %s %s return cell;".formatted(cell, first, store.into(cell));
    }

    private String inDeepHelper(String cell) {
        return draft.chain("void", cell + " cell, Object next", "cell.item = next;") + "(target, next);";
    }

    private String throughInterface(String cell) {
        String type = draft.fresh("Resetter");
        String signature = "void reset(%s cell, Object next)".formatted(cell);
        String implementation = "static class %s%s implements %1$s { public %s { %s } }";
        boolean bothStore = draft.chance(50);
        draft.add("interface %s { %s; }".formatted(type, signature));
        draft.add(implementation.formatted(type, "A", signature, "cell.item = next;"));
        draft.add(implementation.formatted(type, "B", signature, bothStore ? "cell.item = null;" : ""));
        String receiver = bothStore
                ? draft.pick(
                        UNKNOWN_FALSE + " ? new %1$sB() : new %1$sA()",
                        "(%1$s) System.getProperties().getOrDefault(\"unset\", new %1$sA())")
                : "new %1$sA()";
        return ("%1$s resetter = " + receiver + "; resetter.reset(target, next);").formatted(type);
    }

    private String throughAlias(String cell) {
        return draft.pick("same(target)", "((%s) box(target).content)".formatted(cell), "List.of(target).getFirst()")
                + ".item = next;";
    }

    private String throughLinkedAlias(String cell) {
        String noise = Draft.LOG_LINE.repeat(draft.below(3));
        String fit = draft.method("void", "fit", "%1$s rack, %1$s part".formatted(cell), noise + "rack.other = part;");
        return "var rack = new %1$s(); %2$s(rack, target); ((%1$s) rack.other).item = next;".formatted(cell, fit);
    }
}
