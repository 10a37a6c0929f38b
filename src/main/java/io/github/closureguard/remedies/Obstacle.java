package io.github.closureguard.remedies;

/** Why an edit cannot be proved harmless, or would not help. It ends the search for that edit. */
public final class Obstacle extends Exception {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        HANDS_ON("the closure uses `%s` itself, and not only what that holds"),
        KEPT("the compiler keeps `%s` whatever the closure uses"),
        WRITES("the closure writes `%s`"),
        CHANGES("`%s` can change after the closure is made"),
        NOT_SET_YET("`%s` may not be set yet when the closure is made"),
        LAZY("`%s` is lazy, and a copy would compute it on the driver"),
        DIFFERS_ON_ARRIVAL("`%s` may hold something else after the trip"),
        UNSHIPPABLE("a copy of `%s` would bring the same trouble along"),
        COMPUTED("`%s` is computed from the instance at each call"),
        NEEDS_INSTANCE("`%s` needs the instance"),
        BY_NAME("`%s` may be passed by name, and a copy would evaluate it"),
        READS_CONSTANT("`%s` is needed for a constant field, which class files do not name"),
        INNER_CLASS("each `%s` is tied to the code or the instance around it"),
        IN_INNER_CLASS("`%s` is a member of an inner class"),
        THROWS("creating the anonymous `%s` can throw a checked exception"),
        DEPENDS_ON_SUBCLASS("what `%s` does depends on the subclass"),
        DECLARED_ELSEWHERE("`%s` is declared outside this class"),
        USED_ELSEWHERE("other code relies on `%s` being a member of the instance"),
        AMBIGUOUS("more than one member is named `%s`"),
        LIVE_VIEW("a copy of the view from `%s` may differ from it, now or later"),
        OUT_OF_SIGHT("the class file does not show how `%s` is written in the source");

        private final String reason;

        Kind(String reason) {
            this.reason = reason;
        }
    }

    public final Kind kind;

    /** The member or variable that it is about, as in source. */
    public final String name;

    Obstacle(Kind kind, String name) {
        super(null, null, false, false);
        this.kind = kind;
        this.name = name;
    }

    String reason() {
        return kind.reason.replace("%s", name);
    }
}
