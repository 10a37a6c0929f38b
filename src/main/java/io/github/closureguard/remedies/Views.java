package io.github.closureguard.remedies;

import io.github.closureguard.api.Edit;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import java.util.BitSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proves that a copy of a collection view holds what the view would, for as long as the program runs. */
final class Views {
    private static final String IMMUTABLE = "scala/collection/immutable/";

    private final Program program;
    private final Body body;
    private final Instruction view;

    private Views(Program program, Site creation) {
        this.program = program;
        body = creation.body();
        view = creation.instruction();
    }

    /** Null if the models do not know the call as one whose result can be copied. */
    static Edit.@Nullable CopyView copy(Program program, Site creation) throws Obstacle {
        Instruction call = creation.instruction();
        if (call.kind != Instruction.Kind.CALL || !program.linker.model(call).is(Keyword.COPYABLE)) {
            return null;
        }
        Views views = new Views(program, creation);
        String name = SourceNames.member(call.name());
        boolean isScala = call.type().startsWith("scala/");
        String collection = isScala ? "" : views.collection();
        if (collection == null || !(isScala ? views.isOfImmutable() : views.staysAsItIs())) {
            throw new Obstacle(Obstacle.Kind.LIVE_VIEW, name);
        }
        return new Edit.CopyView(
                creation.locate(program.places).line(),
                name,
                collection,
                call.type().endsWith("/MapView"));
    }

    /** The class that keeps the view's order, and is a subtype of its declared type. */
    private @Nullable String collection() {
        if (comparesInItsOwnWay(view.type())) {
            return null;
        }
        if (program.hierarchy.isSubtype(view.type(), "java/util/Set")) {
            return "java.util.LinkedHashSet";
        }
        return program.hierarchy.isSubtype(view.type(), "java/util/Collection") ? "java.util.ArrayList" : null;
    }

    private boolean comparesInItsOwnWay(String type) {
        return Stream.of("SortedSet", "SortedMap", "IdentityHashMap", "WeakHashMap")
                .anyMatch(kind -> program.hierarchy.isSubtype(type, "java/util/" + kind));
    }

    /** A Scala view of a plain immutable map, whose function gives the same whenever and however often it runs. */
    private boolean isOfImmutable() {
        Instruction viewed = view.onlyMaker(0);
        viewed = viewed != null && viewed.name().equals("view") ? viewed.onlyMaker(0) : viewed;
        boolean immutable = viewed != null
                && viewed.kind == Instruction.Kind.CALL
                && program.linker.model(viewed).is(Keyword.UNORDERED);
        for (int position = 1; immutable && position < view.operandCount(); position++) {
            Instruction function = view.onlyMaker(position);
            immutable = function != null && onlyComputes(new Site(body, function));
        }
        return immutable;
    }

    private boolean onlyComputes(Site function) {
        Instruction lambda = function.instruction();
        for (int capture = 0; capture < lambda.operandCount(); capture++) {
            if (!lambda.operand(capture).stream().allMatch(value -> isValue(value.type()))) {
                return false;
            }
        }
        return lambda.lambda() != null && onlyComputes(program.bodies.ofLambda(function.body().method, lambda));
    }

    private boolean onlyComputes(@Nullable Body code) {
        return code != null
                && code.returns().stream()
                        .allMatch(exit -> exit.operandCount() > 0
                                && exit.operand(0).stream().allMatch(result -> isValue(result.type())))
                && code.instructions.stream().allMatch(instruction -> hasNoEffect(new Site(code, instruction)));
    }

    private boolean hasNoEffect(Site site) {
        Instruction instruction = site.instruction();
        return switch (instruction.kind) {
            case PUT_FIELD, PUT_STATIC, STORE_ELEMENT, LOAD_ELEMENT, GET_FIELD, NEW, NEW_ARRAY -> false;
            case GET_STATIC -> Synthetics.isSingletonField(instruction.owner(), instruction.name(), instruction.type());
            case LAMBDA -> onlyComputes(site);
            case CALL -> hasNoEffect(instruction, site.body());
            default -> true;
        };
    }

    private boolean hasNoEffect(Instruction call, Body caller) {
        MethodInfo callee = program.linker.named(call);
        if (callee != null && Lambda.isBody(callee.name) && callee != caller.method) {
            return onlyComputes(program.bodies.of(callee));
        }
        // A static method of the JDK or the runtime that turns values into a value, such as boxing.
        boolean converts = !call.hasReceiver()
                && call.operandCount() > 0
                && program.libraries.isLibrary(call.owner())
                && isValue(call.type());
        return converts
                || (call.hasReceiver() && isValue(call.owner()) && !call.type().equals("void"));
    }

    private boolean isValue(String type) {
        return program.types.isLeaf(type)
                || (type.startsWith(IMMUTABLE) && !type.contains("Lazy") && !type.contains("Stream"));
    }

    /**
     * Whether this method makes the viewed collections and keeps them to itself, and from the view's creation on either
     * leaves them alone, or only reads them while the view goes into closures alone.
     */
    private boolean staysAsItIs() {
        boolean onlyCaptured = view.users().stream()
                .allMatch(user ->
                        user.kind == Instruction.Kind.LAMBDA || onlyReads(user, view) || ValueUses.isNullCheck(user));
        for (int position = 0; position < view.operandCount(); position++) {
            Instruction operand = view.onlyMaker(position);
            if (operand == null || !isLeftAlone(operand, view, onlyCaptured)) {
                return false;
            }
        }
        return true;
    }

    private boolean isLeftAlone(Instruction collection, Instruction viewer, boolean mayBeRead) {
        if (program.types.isLeaf(collection.type())) {
            return true;
        }
        if (!isMadeHere(collection, mayBeRead)) {
            return false;
        }
        for (Instruction user : collection.users()) {
            boolean later = body.controlFlow.reaches(view.index, user.index, new BitSet());
            boolean harmless =
                    later ? mayBeRead && onlyReads(user, collection) : isCalledOn(user, collection) && !isViewed(user);
            if (user != viewer && user != collection.initializer() && !harmless) {
                return false;
            }
        }
        return true;
    }

    /** Whether it is a new collection of the JDK's, or what a static method of a library makes of such. */
    private boolean isMadeHere(Instruction collection, boolean mayBeRead) {
        if (collection.kind == Instruction.Kind.NEW) {
            return program.libraries.isLibrary(collection.type()) && !comparesInItsOwnWay(collection.type());
        }
        boolean made = collection.kind == Instruction.Kind.CALL
                && !collection.hasReceiver()
                && collection.operandCount() > 0
                && program.linker.model(collection).result() != null;
        for (int position = 0; made && position < collection.operandCount(); position++) {
            Instruction operand = collection.onlyMaker(position);
            made = operand != null && operand.index < collection.index && isLeftAlone(operand, collection, mayBeRead);
        }
        return made;
    }

    /** Another view is another way to change the collection, unless it is copied at once. */
    private boolean isViewed(Instruction call) {
        boolean yieldsView = program.hierarchy.isSubtype(call.type(), "java/lang/Iterable")
                || program.hierarchy.isSubtype(call.type(), "java/util/Iterator")
                || program.hierarchy.isSubtype(call.type(), "java/util/Map");
        return yieldsView && !call.users().stream().allMatch(this::copiesItsArgument);
    }

    private boolean copiesItsArgument(Instruction call) {
        return call.name().equals(MethodInfo.CONSTRUCTOR) && call.owner().startsWith("java/util/");
    }

    private boolean onlyReads(Instruction user, Instruction collection) {
        return isCalledOn(user, collection) && program.linker.model(user).is(Keyword.QUERIES);
    }

    private static boolean isCalledOn(Instruction user, Instruction receiver) {
        return user.hasReceiver() && user.takes(receiver, 0);
    }
}
