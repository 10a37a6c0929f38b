package io.github.closureguard.generated;

/** Arrays, collections and boxes round a value. */
final class Containers {
    private final Draft draft;

    Containers(Draft draft) {
        this.draft = draft;
    }

    Value holding(Value element) {
        String code = element.asObject();
        return switch (draft.below(7)) {
            case 0 -> new Value("Object[]", "new Object[] {" + code + "}");
            case 1 -> new Value("List<Object>", "Arrays.asList(" + code + ", \"more\")");
            case 2 -> new Value("List<Object>", "Collections.singletonList(" + code + ")");
            case 3 -> Value.object("new java.util.concurrent.atomic.AtomicReference<>(" + code + ")");
            case 4 ->
                draft.factory(
                        "List<Object>", "var list = new ArrayList<Object>(); list.add(" + code + "); return list;");
            case 5 ->
                draft.factory(
                        "Map<String, Object>",
                        "var map = new HashMap<String, Object>(); map.put(\"key\", " + code + "); return map;");
            default -> new Value("Box", "box(" + code + ")");
        };
    }
}
