package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Parallel;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.classes.Types;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Sink;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the calls of sinks, and the overrides whose results are shipped. */
public final class HandOffs {
    private static final String NOT_SERIALIZABLE = "java/io/NotSerializableException";

    private final Program program;
    private final Memo<String, Boolean> sinkTypes;
    private final Set<ClassInfo> sinkCallers = ConcurrentHashMap.newKeySet();

    public HandOffs(Program program) {
        this.program = program;
        sinkTypes = new Memo<>(program.models::hasSinks);
    }

    /** The classes in which there may be a hand-off, going by their constant pools. */
    public List<ClassInfo> classes(int threads) {
        List<Boolean> candidates = Parallel.map(program.skims, threads, this::mayHandOff);
        List<ClassInfo> classes = new ArrayList<>();
        for (int i = 0; i < candidates.size(); i++) {
            if (candidates.get(i)) {
                classes.add(program.skims.get(i).type);
            }
        }
        return classes;
    }

    private boolean mayHandOff(Skim skim) {
        boolean callsEngine = false;
        for (int i = 0; i < skim.calledClasses.size() && !callsEngine; i++) {
            callsEngine = hasSinks(skim.calledClasses.get(i));
        }
        if (callsEngine && callsSink(skim.type.calls())) {
            sinkCallers.add(skim.type);
            return true;
        }
        return skim.type.checked && hasSinks(skim.type.name);
    }

    private boolean hasSinks(String type) {
        return sinkTypes.get(type);
    }

    /** Those in a method of one of the {@link #classes}. */
    public List<HandOff> in(MethodInfo method) {
        List<HandOff> handOffs = new ArrayList<>();
        Collection<CallModel.Shipped> own = method.owner.checked && !method.isStatic() && hasSinks(method.owner.name)
                ? program.models
                        .call(method.owner.name, method.name, method.descriptor)
                        .shipped()
                : List.of();
        boolean returnsToEngine = false;
        for (CallModel.Shipped shipped : own) {
            returnsToEngine |= shipped.position() == CallModel.RESULT;
        }
        Body body = returnsToEngine || (sinkCallers.contains(method.owner) && callsSink(method.references()))
                ? program.body(method)
                : null;
        if (body == null) {
            return handOffs;
        }
        for (Op op : body.ops) {
            if (op.kind == Op.Kind.CALL) {
                addCall(new Site(body, op), handOffs);
            }
        }
        for (CallModel.Shipped shipped : own) {
            for (Op exit : shipped.position() == CallModel.RESULT ? body.returns : List.<Op>of()) {
                String via = program.names.method(method.owner.name, method.name);
                handOffs.add(new HandOff(
                        new Site(body, exit),
                        exit.operand(0),
                        false,
                        shipped.sink(),
                        HandOff.Way.RETURNED_TO_ENGINE,
                        via));
            }
        }
        return handOffs;
    }

    private boolean callsSink(List<Reference> references) {
        for (Reference reference : references) {
            if (reference.isCall()
                    && hasSinks(reference.owner())
                    && !program.model(reference).shipped().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private void addCall(Site site, List<HandOff> handOffs) {
        Op call = site.op();
        // Code that catches this very exception is finding out whether something can be serialized.
        if (!hasSinks(call.owner) || site.body().catches(call, NOT_SERIALIZABLE)) {
            return;
        }
        for (CallModel.Shipped shipped : program.model(call).shipped()) {
            int operand = call.operandOf(shipped.position());
            if (shipped.position() == CallModel.RESULT || operand < 0) {
                continue;
            }
            if (isAnotherFormat(call, shipped.sink())) {
                continue;
            }
            List<Op> makers = call.operand(operand);
            if (operand != 0 || !call.name.equals(MethodInfo.CONSTRUCTOR)) {
                String via = program.names.method(call.owner, call.name);
                handOffs.add(new HandOff(site, makers, shipped.elements(), shipped.sink(), HandOff.Way.PASSED, via));
            } else if (makers.size() == 1 && makers.get(0).kind == Op.Kind.NEW && !program.isLibrary(call.owner)) {
                handOffs.add(new HandOff(
                        site, makers, false, shipped.sink(), HandOff.Way.CONSTRUCTED, modelledBase(call.owner)));
            }
        }
    }

    /** A type of another library that is an {@code ObjectOutput}, or overrides the JDK's stream, has its own format. */
    private boolean isAnotherFormat(Op call, Sink sink) {
        ClassInfo owner = program.hierarchy.find(call.owner);
        if (owner == null || program.isOpaque(owner) || !sink.engine().equals(program.models.libraryOf(Types.OBJECT))) {
            return false;
        }
        MethodInfo override = program.hierarchy.method(owner.name, "writeObjectOverride", "(Ljava/lang/Object;)V");
        return override == null || !program.isOpaque(override.owner);
    }

    private String modelledBase(String type) {
        for (String supertype : program.hierarchy.supertypes(type)) {
            if (program.models.declaresSinks(supertype)) {
                return program.names.simpleType(supertype);
            }
        }
        return program.names.simpleType(type);
    }
}
