package io.github.closureguard.ir;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Models;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;

/** Finds the declaration and the model of what an instruction names. It is shared between threads. */
public final class Linker {
    private final Hierarchy hierarchy;
    private final Models models;

    /** What a call runs on the class that it was last asked about. Most calls only ever meet one. */
    record Dispatch(String receiver, @Nullable MethodInfo target) {}

    public Linker(Hierarchy hierarchy, Models models) {
        this.hierarchy = hierarchy;
        this.models = models;
    }

    public CallModel model(Instruction call) {
        CallModel model = call.model;
        if (model == null) {
            model = models.call(call.owner, call.name, call.descriptor);
            call.model = model;
        }
        return model;
    }

    public CallModel model(Reference call) {
        return models.call(call.owner(), call.name(), call.descriptor());
    }

    /** The method that a call names. */
    public @Nullable MethodInfo named(Instruction call) {
        MethodInfo named = call.named;
        if (named == null) {
            named = hierarchy.method(call.owner, call.name, call.descriptor);
            call.named = named;
        }
        return named;
    }

    /** The method that a call runs on an instance of exactly this class. */
    public @Nullable MethodInfo dispatched(Instruction call, String receiver) {
        Dispatch last = call.dispatch;
        if (last == null || !last.receiver.equals(receiver)) {
            last = new Dispatch(receiver, hierarchy.method(receiver, call.name, call.descriptor));
            call.dispatch = last;
        }
        return last.target;
    }

    /** The field that an instruction reads or writes. */
    public @Nullable FieldInfo field(Instruction access) {
        FieldInfo field = access.field;
        if (field == null) {
            field = hierarchy.field(access.owner, access.name);
            access.field = field;
        }
        return field;
    }

    /** The method that a lambda names. */
    public @Nullable MethodInfo implementation(Lambda lambda) {
        Handle target = lambda.implementation();
        return hierarchy.method(target.getOwner(), target.getName(), target.getDesc());
    }
}
