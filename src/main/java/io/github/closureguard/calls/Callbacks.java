package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.List;

/** The methods through which code that knows only a supertype can call a user's object. Shared between threads. */
public final class Callbacks {
    private final Program program;
    private final Memo<String, List<Callback>> callbacks = new Memo<>(this::find);

    /** A method, and the types other than {@code Object} whose method it overrides. */
    public record Callback(MethodInfo method, List<ClassInfo> declarers) {}

    Callbacks(Program program) {
        this.program = program;
    }

    /** Those of an object of exactly this class. */
    public List<Callback> of(String type) {
        return callbacks.get(type);
    }

    /** Those that a dependency can call. */
    public List<MethodInfo> ofLibraries(String type) {
        List<MethodInfo> methods = new ArrayList<>();
        for (Callback callback : of(type)) {
            for (ClassInfo declarer : callback.declarers) {
                if (!declarer.checked) {
                    methods.add(callback.method);
                    break;
                }
            }
        }
        return methods;
    }

    private List<Callback> find(String type) {
        List<Callback> found = new ArrayList<>();
        for (ClassInfo layer : program.hierarchy.foundSupertypes(type)) {
            for (MethodInfo method : program.libraries.isLibrary(layer) ? List.<MethodInfo>of() : layer.methods()) {
                boolean virtual = !method.isStatic() && !method.isPrivate() && !method.isConstructor();
                List<ClassInfo> declarers =
                        virtual && method.hasCode() ? program.hierarchy.declarers(type, method) : List.of();
                if (!declarers.isEmpty()
                        && !forwardsToLibrary(method)
                        && program.hierarchy.method(type, method.name, method.descriptor) == method) {
                    found.add(new Callback(method, declarers));
                }
            }
        }
        return found;
    }

    private boolean forwardsToLibrary(MethodInfo method) {
        String forwardedTo = Synthetics.forwardedTrait(method);
        return forwardedTo != null && program.libraries.isLibrary(forwardedTo);
    }
}
