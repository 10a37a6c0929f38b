package io.github.closureguard.worker;

import io.github.closureguard.calls.Callbacks;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.sinks.SinkSite;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;

/** The methods that an engine calls on the copy of an object. */
final class EntryPoints {
    private final Program program;
    private final SinkSite sinkSite;

    EntryPoints(Program program, SinkSite sinkSite) {
        this.program = program;
        this.sinkSite = sinkSite;
    }

    List<MethodInfo> of(ClassInfo type) {
        List<MethodInfo> entries = new ArrayList<>();
        for (Callbacks.Callback callback : program.callbacks.of(type.name)) {
            if (Shape.of(type) != null || isCalledAsAny(callback.declarers())) {
                entries.add(callback.method());
            }
        }
        for (ClassInfo layer : program.hierarchy.superclasses(type.name)) {
            for (MethodInfo method : program.libraries.isLibrary(layer) ? List.<MethodInfo>of() : layer.methods()) {
                if (program.models.isAnnotated(method, Keyword.LIFECYCLE)
                        || model(type, method).is(Keyword.CALLED)) {
                    MethodInfo override = program.hierarchy.method(type.name, method.name, method.descriptor);
                    entries.add(override == null ? method : override);
                }
            }
        }
        entries.removeIf(
                method -> model(type, method).is(Keyword.DRIVER_SIDE) || new StreamRules(program).isWriteHook(method));
        return entries;
    }

    private boolean isCalledAsAny(List<ClassInfo> declarers) {
        boolean engineKnown = sinkSite.sink().runs() == Sink.Runs.WORKER;
        for (ClassInfo declarer : declarers) {
            if (engineKnown ? isEngineType(declarer) : program.types.isFunction(declarer.name)) {
                return true;
            }
        }
        return false;
    }

    private CallModel model(ClassInfo type, MethodInfo method) {
        return program.models.call(type.name, method.name, method.descriptor);
    }

    /** Whether the engine can call this type's methods. For a checked type, the sink's parameter must be a subtype of it. */
    private boolean isEngineType(ClassInfo declarer) {
        if (!declarer.checked || program.models.libraryOf(declarer.name) != null) {
            return true;
        }
        for (Type parameter : sinkSite.way() == SinkSite.Way.PASSED
                ? Type.getArgumentTypes(sinkSite.site().instruction().descriptor())
                : new Type[0]) {
            if (program.hierarchy.isSubtype(Types.of(parameter), declarer.name)) {
                return true;
            }
        }
        return false;
    }

    /** Every method that code out of sight could call. */
    List<MethodInfo> all(ClassInfo type) {
        List<MethodInfo> methods = new ArrayList<>();
        for (ClassInfo layer : program.hierarchy.superclasses(type.name)) {
            for (MethodInfo method : program.libraries.isLibrary(layer) ? List.<MethodInfo>of() : layer.methods()) {
                if (!method.isStatic() && !method.isPrivate() && !method.isConstructor()) {
                    methods.add(method);
                }
            }
        }
        return methods;
    }
}
