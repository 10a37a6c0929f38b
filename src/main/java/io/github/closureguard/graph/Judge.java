package io.github.closureguard.graph;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Models;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.AbstractObject;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Decides whether one object can be written. Not knowing is never held against it. */
final class Judge {
    private final Program program;
    private final List<String> allowed;

    private final Sink.Mechanism mechanism;

    Judge(Program program, Sink sink) {
        this.program = program;
        allowed = sink.allows();
        mechanism = sink.mechanism();
    }

    Judgement of(AbstractObject value) {
        String type = value.type();
        Lambda lambda = value.lambda();
        if (value.kind == AbstractObject.Kind.NULL) {
            return Judgement.NULL;
        } else if (lambda != null) {
            return lambda.serializable() ? Judgement.SERIALIZABLE : Judgement.PLAIN_LAMBDA;
        } else if (program.types.isLeaf(type)) {
            return Judgement.PLAIN;
        } else if (Types.isArray(type) || value.isModelledAs(Effect.Kind.SERIALIZABLE)) {
            return Judgement.SERIALIZABLE;
        }
        Judgement judgement = value.isModelledAs(Effect.Kind.VIEW) ? Judgement.VIEW : byClass(value);
        if (mechanism == Sink.Mechanism.KRYO && program.models.about(type, Keyword.KRYO_NEVER) != null) {
            return Judgement.NOT_SERIALIZABLE;
        }
        return mechanism.copiesFields() && judgement.verdict == CaptureGraph.Verdict.NOT_SERIALIZABLE
                ? Judgement.SERIALIZABLE
                : judgement;
    }

    private Judgement byClass(AbstractObject value) {
        String type = value.type();
        boolean serializable = program.types.isSerializable(type);
        Models.Listing listing = program.models.listing(type);
        Keyword listed = listing == null ? null : listing.keyword();
        if (listing != null && listed == Keyword.NEVER && program.types.isSerializable(listing.type())) {
            return allowed.contains(listing.type()) ? Judgement.SAFE : Judgement.NOT_SERIALIZABLE;
        }
        if (listed != null
                && listed.isSafe()
                && (serializable || !value.isExact() || program.libraries.isLibrary(type))) {
            return Judgement.SAFE;
        }
        ClassInfo info = program.hierarchy.find(type);
        if (serializable) {
            boolean hidesItsFields =
                    !value.isExact() && info != null && info.isInterface() && listed != Keyword.CONTAINER;
            return hidesItsFields ? Judgement.UNTRACED : Judgement.SERIALIZABLE;
        }
        if (!program.hierarchy.isComplete(type) || info == null) {
            return Judgement.MISSING;
        }
        if (value.isExact()) {
            return Judgement.NOT_SERIALIZABLE;
        }
        boolean tells = listed == Keyword.NEVER || (info.isConcrete() && !type.equals(Types.OBJECT));
        return tells && !hasSerializableSubclass(type) && !handsOutSerializable(info)
                ? Judgement.NOT_SERIALIZABLE
                : Judgement.UNTRACED;
    }

    /** A dependency's subclasses are not indexed, but a base class often names them in its static factories. */
    private boolean handsOutSerializable(ClassInfo type) {
        if (type.checked || type.has(Opcodes.ACC_FINAL) || program.libraries.isOpaque(type)) {
            return false;
        }
        for (MethodInfo method : type.methods()) {
            boolean factory = method.isStatic()
                    && (method.descriptor.endsWith(")L" + type.name + ";")
                            || method.name.equals(MethodInfo.STATIC_INITIALIZER));
            for (Reference reference : factory ? method.references() : List.<Reference>of()) {
                if (program.hierarchy.isSubtype(reference.owner(), type.name)
                        && program.types.isSerializable(reference.owner())) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean hasSerializableSubclass(String type) {
        for (ClassInfo subtype : program.hierarchy.checkedSubtypes(type)) {
            if (program.types.isSerializable(subtype.name)) {
                return true;
            }
        }
        return false;
    }
}
