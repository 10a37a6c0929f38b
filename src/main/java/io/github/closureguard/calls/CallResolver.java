package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Bodies;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Linker;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides which methods a call can run, and which calls can run a method. It is shared between threads. */
public final class CallResolver {
    private final Hierarchy hierarchy;
    private final Linker linker;
    private final Bodies bodies;
    private final LibraryPolicy libraries;
    private final Memo<String, Map<MethodInfo, Targets>> byReceiver = new Memo<>(type -> new ConcurrentHashMap<>());

    /**
     * The methods with code that a call may run.
     *
     * @param exhaustive false if a lambda or a class out of sight is as likely to get the call
     */
    public record Targets(List<MethodInfo> methods, boolean exhaustive) {
        private static final Targets UNKNOWN = new Targets(List.of(), false);

        /** With more candidates than this, any one of them is too wild a guess even for a warning. */
        public static final int PLAUSIBLE = 8;

        /** The method that certainly runs, if there is one. */
        public @Nullable MethodInfo only() {
            return exhaustive && methods.size() == 1 ? methods.getFirst() : null;
        }

        /** Those worth following. If there are none, the call counts as one to unknown code. */
        public List<MethodInfo> plausible() {
            return methods.size() > PLAUSIBLE ? List.of() : methods;
        }
    }

    CallResolver(Hierarchy hierarchy, Linker linker, Bodies bodies, LibraryPolicy libraries) {
        this.bodies = bodies;
        this.hierarchy = hierarchy;
        this.linker = linker;
        this.libraries = libraries;
    }

    /** The only method that the call can run, if that is clear without looking at its receiver. */
    public @Nullable MethodInfo fixedTarget(Instruction call) {
        return fixedTarget(linker.named(call), call.owner(), call.dispatches());
    }

    @Nullable
    MethodInfo fixedTarget(@Nullable MethodInfo named, String owner, boolean dispatches) {
        if (named == null || !dispatches || !named.isOverridable()) {
            return named;
        }
        boolean neverOverridden = named.hasCode()
                && named.owner.checked
                && !named.owner.isInterface()
                && below(owner, named).only() == named;
        return neverOverridden ? named : null;
    }

    /** The operand that a call of a helper such as {@code logged(value)} always returns; negative if there is none. */
    public int returnedOperand(Instruction call) {
        if (call.kind != Instruction.Kind.CALL || Types.isPrimitive(call.type())) {
            return -1;
        }
        Effect result = linker.model(call).result();
        if (result != null) {
            List<Source> sources = result.slots().getOrDefault(Effect.RESULT, List.of());
            boolean plain = sources.size() == 1
                    && sources.getFirst().steps().isEmpty()
                    && sources.getFirst().argument() >= Source.RECEIVER;
            return plain ? call.operandOf(sources.getFirst().argument()) : -1;
        }
        boolean takesItsResult =
                call.descriptor().indexOf(call.type()) < call.descriptor().indexOf(')');
        MethodInfo target = takesItsResult && libraries.checked(call.owner()) != null ? fixedTarget(call) : null;
        Body body = target == null ? null : bodies.of(target);
        Set<Integer> positions = new HashSet<>();
        for (Instruction exit : body == null ? List.<Instruction>of() : body.returns()) {
            Instruction returned = exit.onlyMaker(0);
            positions.add(returned != null && returned.kind == Instruction.Kind.PARAMETER ? returned.position() : -1);
        }
        return positions.size() == 1 ? positions.iterator().next() : -1;
    }

    /** The instructions that use a result, also after helpers that only return it. */
    public List<Instruction> usersOf(Instruction maker) {
        List<Instruction> users = new ArrayList<>(maker.users());
        for (Instruction user : maker.users()) {
            int returned = user.index > maker.index ? returnedOperand(user) : -1;
            if (returned >= 0 && user.takes(maker, returned)) {
                users.remove(user);
                users.addAll(usersOf(user));
            }
        }
        return users;
    }

    /** The type by which a call is looked up, on a receiver of this type or, unless it is exact, of a subtype. */
    public String lookUpType(String receiver, boolean exact, Instruction call) {
        return exact || hierarchy.isSubtype(receiver, call.owner()) ? receiver : call.owner();
    }

    public Targets targets(String receiver, boolean exact, Instruction call) {
        MethodInfo named = linker.named(call);
        if (!call.dispatches() || (named != null && named.isPrivate())) {
            return exactly(named);
        }
        if (exact) {
            return exactly(linker.dispatched(call, receiver));
        }
        return named == null ? Targets.UNKNOWN : below(lookUpType(receiver, false, call), named);
    }

    private static Targets exactly(@Nullable MethodInfo method) {
        return method != null && method.hasCode() ? new Targets(List.of(method), true) : Targets.UNKNOWN;
    }

    private Targets below(String type, MethodInfo named) {
        Map<MethodInfo, Targets> ofType = byReceiver.get(type);
        Targets known = ofType.get(named);
        if (known == null) {
            MethodInfo own = hierarchy.method(type, named.name, named.descriptor);
            boolean mayBeOverridden = (own == null || own.isOverridable()) && !libraries.isLibrary(type);
            known = new Targets(
                    mayBeOverridden ? implementations(type, named) : exactly(own).methods,
                    own != null && (own.hasCode() || !own.owner.isInterface()));
            ofType.put(named, known);
        }
        return known;
    }

    private List<MethodInfo> implementations(String type, MethodInfo named) {
        Set<MethodInfo> found =
                new LinkedHashSet<>(exactly(hierarchy.method(type, named.name, named.descriptor)).methods);
        for (ClassInfo subtype : hierarchy.checkedSubtypes(type)) {
            MethodInfo override = hierarchy.method(subtype.name, named.name, named.descriptor);
            if (override != null
                    && override.hasCode()
                    && !found.contains(override)
                    && Synthetics.forwardedTrait(override) == null) {
                found.add(override);
            }
        }
        return List.copyOf(found);
    }

    /** The method's class, and the checked classes that inherit the method. */
    List<ClassInfo> heirsOf(MethodInfo method) {
        List<ClassInfo> heirs = new ArrayList<>(List.of(method.owner));
        if (!method.isConstructor() && !method.isPrivate()) {
            for (ClassInfo subtype : hierarchy.checkedSubtypes(method.owner.name)) {
                if (hierarchy.method(subtype.name, method.name, method.descriptor) == method) {
                    heirs.add(subtype);
                }
            }
        }
        return heirs;
    }

    /** The types that a call of the method can name. A library's types are left out, as such calls go anywhere. */
    Set<String> typesNaming(MethodInfo method) {
        Set<String> types = new LinkedHashSet<>();
        for (ClassInfo heir : heirsOf(method)) {
            types.add(heir.name);
        }
        if (!method.isStatic() && !method.isConstructor() && !method.isPrivate()) {
            for (String supertype : hierarchy.supertypes(method.owner.name)) {
                if (!libraries.isLibrary(supertype)
                        && hierarchy.method(supertype, method.name, method.descriptor) != null) {
                    types.add(supertype);
                }
            }
        }
        return types;
    }
}
