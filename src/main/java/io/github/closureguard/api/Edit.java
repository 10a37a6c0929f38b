package io.github.closureguard.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One change of a {@link Remedy}, in the names and lines of the source. */
public sealed interface Edit {

    /**
     * Gives a closure copies of what it reads, so that it holds neither the instance nor the variable that they are in.
     *
     * @param anonymousClasses those that hold the instance whether they use it or not: the closure, or classes in it
     */
    record Detach(Closure closure, List<Copy> copies, List<Closure> anonymousClasses) implements Edit {}

    /**
     * Takes a member that needs no instance off its class.
     *
     * @param owner the simple name of that class
     * @param line a line of the member's code
     * @param ownerIsExact whether {@code getClass()} can only be the owner
     */
    record MakeStatic(Member kind, String owner, String name, int line, boolean ownerIsExact) implements Edit {}

    /**
     * Copies the view that a call returns.
     *
     * @param collection the qualified name of the JDK class to copy into; empty for a Scala view
     * @param isMapView whether the type is Scala 2.13's {@code MapView}, of which {@code map} is a view again
     */
    record CopyView(int line, String method, String collection, boolean isMapView) implements Edit {}

    /** Casts a Java lambda to its type and {@code Serializable}. */
    record CastToSerializable(Closure lambda) implements Edit {}

    enum Member {
        METHOD,
        LOGGER,
        CLASS
    }

    enum Form {
        FUNCTION,
        ANONYMOUS_CLASS,
        /** An anonymous class that a lambda can stand for. */
        FUNCTIONAL_CLASS
    }

    /**
     * What tells a closure from others in its source.
     *
     * @param line of the code that makes it, which is no later than its first token
     * @param firstLine the first on which it has code of its own; {@code line} if it has none
     * @param type the simple name of the type that it implements
     */
    record Closure(Form form, String type, int line, int firstLine, int lastLine) {
        /** The same anonymous class, for a user that a lambda would not do for. */
        public Closure asClass() {
            return new Closure(Form.ANONYMOUS_CLASS, type, line, firstLine, lastLine);
        }
    }

    /**
     * A value that is read once, before the closure.
     *
     * @param path the members that lead to it from the instance; or, unless {@code ofInstance}, a variable and then
     *     members
     * @param type as in Java, with qualified names; empty if it has a wildcard or a type variable
     * @param lines those of the reads, one for each
     * @param wrapper the class that carries it, if it cannot be shipped as it is
     */
    record Copy(
            boolean ofInstance,
            List<Access> path,
            String type,
            List<Integer> lines,
            @Nullable Wrapper wrapper) {
        /** Whether reading it can throw, so that it must stay behind any test that guards the closure. */
        public boolean canThrow() {
            return path.size() > 1 || wrapper != null;
        }
    }

    /**
     * One step of a copy's path.
     *
     * @param name for a context bound, the simple name of its type
     * @param bound for a context bound, how many bounds of its class come before it
     */
    record Access(String name, Way way, int bound) {
        public Access(String name, Way way) {
            this(name, way, 0);
        }
    }

    enum Way {
        FIELD,
        GETTER,
        /** A getter whose result can be applied to no arguments in turn, as in Scala's {@code next()}. */
        GETTER_OF_FUNCTION,
        CONTEXT_BOUND
    }

    /** A serializable class that carries another, and the method that gives that back. */
    record Wrapper(String type, String getter) {}
}
