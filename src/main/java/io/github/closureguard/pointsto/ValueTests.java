package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Assumptions;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.OptionRole;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides branches by what the solver knows of the tested object: its class, or whether it is null. */
public final class ValueTests {
    private final PointsToSolver solver;
    private final Program program;

    ValueTests(PointsToSolver solver) {
        this.solver = solver;
        program = solver.program;
    }

    /** Adds the way that each test of an instruction's result goes, when that result is this object. */
    void decide(Instruction maker, AbstractObject value, Map<Instruction, Boolean> jumps) {
        for (Instruction user : maker.users()) {
            if (user.kind == Instruction.Kind.TEST
                    && !Types.isPrimitive(maker.type())
                    && value.kind != AbstractObject.Kind.UNTRACED) {
                jumps.put(user, user.jumpsIfDefault(value.kind == AbstractObject.Kind.NULL));
            } else if (user.kind == Instruction.Kind.INSTANCE_OF) {
                Boolean instance = isInstance(value, user.type());
                for (Instruction test : user.users()) {
                    if (instance != null
                            && test.kind == Instruction.Kind.TEST
                            && test.operand(0).size() == 1) {
                        jumps.put(test, test.jumpsIfDefault(!instance));
                    }
                }
            } else if (user.kind == Instruction.Kind.CAST && user.index > maker.index) {
                decide(user, value, jumps);
            }
        }
    }

    private @Nullable Boolean isInstance(AbstractObject value, String type) {
        if (value.kind == AbstractObject.Kind.NULL || !solver.narrowing.mayBe(value, type)) {
            return false;
        }
        boolean surely = program.hierarchy.isSubtype(value.type(), type)
                || (value.lambda() != null && type.equals(Types.SERIALIZABLE));
        return surely ? true : null;
    }

    /** Whether a branch jumps; null if it may go either way. */
    @Nullable
    Boolean jumps(ProgramPoint branch) {
        Boolean truth = branch.instruction().kind == Instruction.Kind.TEST ? truthOf(branch, 0) : null;
        return truth == null ? null : branch.instruction().jumpsIfDefault(!truth);
    }

    /** The same, but only for a test of a flag, which cannot depend on the field that is being read. */
    @Nullable
    Boolean jumpsOnFlag(ProgramPoint branch) {
        Instruction flag = branch.instruction().onlyMaker(0);
        boolean testsFlag = flag != null
                && flag.type().equals("boolean")
                && !branch.context().body.controlFlow.endsLoop(branch.instruction());
        return testsFlag ? jumps(branch) : null;
    }

    private @Nullable Boolean truthOf(ProgramPoint user, int position) {
        Boolean plain = solver.branches.truthOf(user, position);
        ProgramPoint source = plain == null ? solver.calls.sourceOf(user, position) : null;
        if (source == null) {
            return plain;
        }
        Instruction maker = source.instruction();
        OptionRole role = maker.kind == Instruction.Kind.CALL
                ? program.linker.model(maker).optionRole()
                : null;
        Set<@Nullable Boolean> truths = new HashSet<>();
        if (maker.kind == Instruction.Kind.INSTANCE_OF) {
            for (AbstractObject value : solver.operand(source.context(), maker, 0)) {
                truths.add(isInstance(value, maker.type()));
            }
        } else if (role == OptionRole.IS_SOME || role == OptionRole.IS_NONE) {
            for (AbstractObject value : solver.operand(source.context(), maker, 0)) {
                Boolean present = value.isExact() ? Assumptions.isPresent(program, value.type()) : null;
                truths.add(present == null ? null : present == (role == OptionRole.IS_SOME));
            }
        } else if (!Types.isPrimitive(maker.type())) {
            boolean surelySet = isSurelySet(source);
            for (AbstractObject value : solver.resolve(source.context(), maker)) {
                boolean isNull = value.kind == AbstractObject.Kind.NULL;
                boolean known = isNull ? value.origin != null : surelySet && value.isExact();
                truths.add(known ? !isNull : null);
            }
        } else if (maker.dispatches() && program.conditions.fieldReadBy(maker) == null) {
            addTruthsOfOverride(source, truths);
        } else {
            addTruthsOfFlag(source, truths);
        }
        return truths.size() == 1 ? truths.iterator().next() : null;
    }

    /** The solver lists no null for a field that may still be unset, so that is looked into here. */
    private boolean isSurelySet(ProgramPoint read) {
        FieldInfo field = program.conditions.fieldReadBy(read.instruction());
        PointsTo holders = field == null || field.isStatic() || read.context().onWorker
                ? PointsTo.NOTHING
                : solver.operand(read.context(), read.instruction(), 0);
        ProgramPoint made = holders.size() == 1 && holders.getFirst().kind == AbstractObject.Kind.ALLOCATED
                ? holders.getFirst().origin
                : null;
        return field != null
                && made != null
                && !new ReachingStores(solver, solver.heap.writes(holders.getFirst(), field)).leads(made, read);
    }

    /** A flag that each subclass answers for itself, as in {@code override def distributed = false}. */
    private void addTruthsOfOverride(ProgramPoint call, Set<@Nullable Boolean> truths) {
        if (!call.instruction().descriptor().equals("()Z")
                || program.libraries.isLibrary(call.instruction().owner())) {
            return;
        }
        for (AbstractObject receiver : solver.operand(call.context(), call.instruction(), 0)) {
            MethodInfo target = receiver.lambda() == null
                    ? solver.calls.targets(receiver, call.instruction()).only()
                    : null;
            Context run = target == null ? null : solver.calls.enter(call, target);
            if (run == null) {
                truths.add(null);
                continue;
            }
            for (Instruction exit : run.body.returns()) {
                truths.add(solver.branches.truthOf(new ProgramPoint(run, exit), 0));
            }
        }
    }

    /** A flag in a field that only the constructor sets, as in {@code new Job(false)}. */
    private void addTruthsOfFlag(ProgramPoint read, Set<@Nullable Boolean> truths) {
        FieldInfo field = program.conditions.fieldReadBy(read.instruction());
        if (field == null || field.isStatic() || !program.accesses.isSetOnlyInConstruction(field)) {
            return;
        }
        for (AbstractObject holder : solver.operand(read.context(), read.instruction(), 0)) {
            List<ProgramPoint> writes =
                    holder.kind == AbstractObject.Kind.ALLOCATED ? solver.heap.writes(holder, field) : List.of();
            truths.add(writes.size() == 1 ? solver.branches.truthOf(writes.getFirst(), 1) : null);
        }
    }

    /** Whether the branch tests the class of an object that is not traced, and that no caller in sight gives. */
    private boolean testsClassOfUntracedData(ProgramPoint branch) {
        Instruction check = branch.instruction().onlyMaker(0);
        if (check == null
                || check.kind != Instruction.Kind.INSTANCE_OF
                || Assumptions.isPresent(program, check.type()) != null) {
            return false;
        }
        for (AbstractObject value : solver.operand(branch.context(), check, 0)) {
            if (Boolean.TRUE.equals(isInstance(value, check.type()))) {
                return false;
            }
        }
        return true;
    }

    /** What speaks against a point's being reached in a run that reaches the sink too. */
    public Doubts doubtsOnWayTo(ProgramPoint target, ProgramPoint sink) {
        Doubts doubts = Doubts.NONE;
        for (ProgramPoint point = target; point != null; point = point.caller()) {
            Context context = point.context();
            Instruction toSink = null;
            for (ProgramPoint call = sink; call != null && toSink == null; call = call.caller()) {
                toSink = call.context() == context ? call.instruction() : null;
            }
            for (Map.Entry<Instruction, Boolean> guard :
                    context.body.guardsOf(point.instruction()).entrySet()) {
                ProgramPoint branch = new ProgramPoint(context, guard.getKey());
                boolean guardsSink =
                        toSink != null && guard.getValue().equals(context.body.requiredWay(guard.getKey(), toSink));
                Boolean jumps = context.body.controlFlow.endsLoop(guard.getKey()) ? null : jumps(branch);
                if (jumps != null && !jumps.equals(guard.getValue())) {
                    return Doubts.of(Doubt.Kind.CONTRADICTED);
                } else if (jumps == null
                        && !guardsSink
                        && guard.getValue() == guard.getKey().jumpsIfDefault(false)
                        && testsClassOfUntracedData(branch)) {
                    doubts = doubts.and(
                            context.isChecked()
                                    ? Doubts.of(Doubt.Kind.CLASS_TEST, "", branch.site())
                                    : Doubts.of(Doubt.Kind.ONE_CHOICE));
                }
            }
            if (context.entry == Context.Entry.WORKER) {
                break;
            }
        }
        return doubts;
    }
}
