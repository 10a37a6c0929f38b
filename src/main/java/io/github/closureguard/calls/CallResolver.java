package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Linker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides which methods a call can run. It is shared between threads. */
public final class CallResolver {
    private static final int MAX_GUESSES = 8;
    private final Hierarchy hierarchy;
    private final Linker linker;
    private final LibraryPolicy libraries;
    private final Memo<String, Map<MethodInfo, List<MethodInfo>>> implementations =
            new Memo<>(type -> new ConcurrentHashMap<>());

    CallResolver(Hierarchy hierarchy, Linker linker, LibraryPolicy libraries) {
        this.hierarchy = hierarchy;
        this.linker = linker;
        this.libraries = libraries;
    }

    /** The only method that the call can run, if that is clear without looking at its receiver. */
    @Nullable
    public MethodInfo fixedTarget(Instruction call) {
        MethodInfo named = linker.named(call);
        if (named == null || !call.dispatches() || !named.isOverridable()) {
            return named;
        }
        boolean neverOverridden = named.hasCode()
                && named.owner.checked
                && !named.owner.isInterface()
                && implementations(call.owner(), call).size() == 1;
        return neverOverridden ? named : null;
    }

    public List<MethodInfo> implementations(String type, Instruction call) {
        MethodInfo named = linker.named(call);
        if (named == null) {
            return findImplementations(type, call);
        }
        Map<MethodInfo, List<MethodInfo>> ofType = implementations.get(type);
        List<MethodInfo> known = ofType.get(named);
        if (known == null) {
            known = findImplementations(type, call);
            ofType.put(named, known);
        }
        return known;
    }

    private List<MethodInfo> findImplementations(String type, Instruction call) {
        List<MethodInfo> found = new ArrayList<>();
        MethodInfo own = hierarchy.method(type, call.name(), call.descriptor());
        if (own != null && own.hasCode()) {
            found.add(own);
        }
        if ((own == null || own.isOverridable()) && !libraries.isLibrary(type)) {
            for (ClassInfo subtype : hierarchy.checkedSubtypes(type)) {
                MethodInfo override = hierarchy.method(subtype.name, call.name(), call.descriptor());
                if (override != null
                        && override.hasCode()
                        && !found.contains(override)
                        && Synthetics.forwardedTrait(override) == null) {
                    found.add(override);
                }
                if (found.size() > MAX_GUESSES) {
                    return List.of();
                }
            }
        }
        return found;
    }
}
