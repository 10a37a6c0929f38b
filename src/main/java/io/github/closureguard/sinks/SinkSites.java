package io.github.closureguard.sinks;

import io.github.closureguard.api.SparkSerializer;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Parallel;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Sink;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the calls of sinks, and the overrides whose results are shipped. */
public final class SinkSites {
    private static final String NOT_SERIALIZABLE = "java/io/NotSerializableException";

    private final Program program;
    private final SparkSerializer serializer;
    private final Memo<String, Boolean> sinkTypes;
    private final Set<ClassInfo> sinkCallers = ConcurrentHashMap.newKeySet();

    public SinkSites(Program program, SparkSerializer serializer) {
        this.program = program;
        this.serializer = serializer;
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
    public List<SinkSite> in(MethodInfo method) {
        List<SinkSite> sinkSites = new ArrayList<>();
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
                ? program.bodies.of(method)
                : null;
        if (body == null) {
            return sinkSites;
        }
        for (Instruction instruction : body.instructions) {
            if (instruction.kind == Instruction.Kind.CALL) {
                addCall(new Site(body, instruction), sinkSites);
            }
        }
        for (CallModel.Shipped shipped : own) {
            for (Instruction exit : shipped.position() == CallModel.RESULT ? body.returns() : List.<Instruction>of()) {
                String via = program.names.method(method.owner.name, method.name);
                sinkSites.add(new SinkSite(
                        new Site(body, exit), 0, null, "", shipped.sink(), SinkSite.Way.RETURNED_TO_ENGINE, via));
            }
        }
        return sinkSites;
    }

    private boolean callsSink(List<Reference> references) {
        for (Reference reference : references) {
            if (reference.isCall()
                    && hasSinks(reference.owner())
                    && !program.linker.model(reference).shipped().isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private void addCall(Site site, List<SinkSite> sinkSites) {
        Instruction call = site.instruction();
        // Code that catches this very exception and goes on is finding out whether something can be serialized.
        if (!hasSinks(call.owner()) || site.body().recoversFrom(call, NOT_SERIALIZABLE)) {
            return;
        }
        for (CallModel.Shipped shipped : program.linker.model(call).shipped()) {
            int operand = call.operandOf(shipped.position());
            if (shipped.position() == CallModel.RESULT || operand < 0) {
                continue;
            }
            if (isAnotherFormat(call, shipped.sink())
                    || program.callers.isAnyCalled(shipped.sink().conditions().unlessCalled())) {
                continue;
            }
            List<Instruction> makers = call.operand(operand);
            if (operand != 0 || !call.name().equals(MethodInfo.CONSTRUCTOR)) {
                String via = program.names.method(call.owner(), call.name());
                sinkSites.add(new SinkSite(
                        site, operand, null, shipped.step(), configured(shipped.sink()), SinkSite.Way.PASSED, via));
            } else if (makers.size() == 1
                    && makers.getFirst().kind == Instruction.Kind.NEW
                    && !program.libraries.isLibrary(call.owner())) {
                sinkSites.add(new SinkSite(
                        site, operand, null, "", shipped.sink(), SinkSite.Way.CONSTRUCTED, modelledBase(call.owner())));
            }
        }
    }

    private Sink configured(Sink sink) {
        if (sink.mechanism() != Sink.Mechanism.JAVA_OR_KRYO) {
            return sink;
        }
        return switch (serializer) {
            case JAVA -> sink.using(Sink.Mechanism.JAVA);
            case KRYO -> sink.using(Sink.Mechanism.KRYO);
            case UNKNOWN -> program.switches.isKryoSwitchedOn() ? sink.using(Sink.Mechanism.KRYO) : sink;
        };
    }

    /** A type of another library that is an {@code ObjectOutput}, or overrides the JDK's stream, has its own format. */
    private boolean isAnotherFormat(Instruction call, Sink sink) {
        ClassInfo owner = program.hierarchy.find(call.owner());
        if (owner == null
                || program.libraries.isOpaque(owner)
                || !sink.engine().equals(program.models.libraryOf(Types.OBJECT))) {
            return false;
        }
        MethodInfo override = program.hierarchy.method(owner.name, "writeObjectOverride", "(Ljava/lang/Object;)V");
        return override == null || !program.libraries.isOpaque(override.owner);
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
