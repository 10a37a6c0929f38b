package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Assumptions;
import io.github.closureguard.calls.CallChain;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Static fields and the fields of singletons. They belong to no calling context, so each write counts. */
final class Statics {
    private final PointsToSolver solver;
    private final Program program;
    private final Map<FieldInfo, List<ProgramPoint>> writes = new HashMap<>();
    private final Map<FieldInfo, AbstractObject> unknown = new HashMap<>();

    Statics(PointsToSolver solver) {
        this.solver = solver;
        program = solver.program;
    }

    void forget() {
        writes.clear();
    }

    List<StoredValue> held(FieldInfo field, ProgramPoint at) {
        List<ProgramPoint> all = writesOf(field);
        Map<ProgramPoint, List<ProgramPoint>> before = new HashMap<>();
        List<ProgramPoint> obstacles = new ArrayList<>();
        for (ProgramPoint write : all.size() > 1 ? all : List.<ProgramPoint>of()) {
            List<ProgramPoint> runs =
                    isInitializer(write.context().root.method()) ? List.of() : runsUnderCallersOf(at, write);
            before.put(write, runs);
            obstacles.addAll(runs);
        }
        ReachingStores stores = new ReachingStores(solver, obstacles);
        boolean mayBeEarlier = stores.isReachable(at);
        List<StoredValue> held = new ArrayList<>();
        for (ProgramPoint write : all) {
            List<ProgramPoint> runs = before.getOrDefault(write, List.of());
            for (ProgramPoint run : runs) {
                if (stores.leads(run, at)) {
                    add(field, run, Doubts.NONE, held);
                }
            }
            if (runs.isEmpty() && mayBeEarlier) {
                add(field, write, doubtsAbout(write, field, at, before), held);
            }
        }
        if (held.isEmpty() && field.isStatic()) {
            held.add(new StoredValue(field.name, unknown.computeIfAbsent(field, Statics::unknownIn), null));
        }
        return held;
    }

    private static AbstractObject unknownIn(FieldInfo field) {
        AbstractObject value = new AbstractObject(AbstractObject.Kind.UNTRACED, field.genericType(), null);
        value.field = field;
        return value;
    }

    private void add(FieldInfo field, ProgramPoint write, Doubts doubts, List<StoredValue> held) {
        for (AbstractObject value : solver.heap.stored(write, field)) {
            held.add(new StoredValue(field.name, value.doubted(doubts), write));
        }
    }

    private static boolean isInitializer(MethodInfo method) {
        return SourceNames.member(method.name).equals(MethodInfo.CONSTRUCTOR) || Synthetics.isTraitSetter(method);
    }

    /** For a write whose place in the order of events is not known. */
    private Doubts doubtsAbout(
            ProgramPoint write, FieldInfo field, ProgramPoint at, Map<ProgramPoint, List<ProgramPoint>> ordered) {
        Context run = write.context().root;
        if (!isInitializer(run.method())) {
            boolean runs = at.context().runsOf(run.body) > 0 || program.callers.isCalled(run.method());
            return runs ? Doubts.NONE : Doubts.of(Doubt.Kind.MAY_BE_UNSET, field.name, write.site());
        }
        for (Map.Entry<ProgramPoint, List<ProgramPoint>> other : ordered.entrySet()) {
            MethodInfo writer = other.getKey().context().root.method();
            if (other.getValue().isEmpty()
                    && !isInitializer(writer)
                    && program.accesses.undoes(other.getKey().site(), field)
                    && program.callers.isCalled(writer)) {
                return Doubts.of(
                        Doubt.Kind.MAY_BE_OVERWRITTEN,
                        field.name,
                        new Site(
                                other.getKey().context().root.body,
                                other.getKey().instruction()));
            }
        }
        return Doubts.NONE;
    }

    /** The runs of a write in the methods that lead to a point, and in their helpers. Each call is visited once. */
    private List<ProgramPoint> runsUnderCallersOf(ProgramPoint at, ProgramPoint write) {
        Map<Body, Context> running = new HashMap<>();
        for (Context context = at.context(); context != null; context = context.parent) {
            running.putIfAbsent(context.body, context);
        }
        CallChain start = CallChain.to(write.site());
        ProgramPoint setterCall = write.caller();
        List<CallChain> open = new ArrayList<>(
                List.of(setterCall == null ? start : start.from(setterCall.site(), CallChain.Link.CALL)));
        Set<Body> seen = new HashSet<>();
        List<ProgramPoint> runs = new ArrayList<>();
        for (int i = 0; i < open.size() && solver.spend(open.get(i).site); i++) {
            CallChain chain = open.get(i);
            Context outermost = running.get(chain.body);
            if (outermost != null) {
                for (Context context : ChainContexts.below(solver, outermost, chain)) {
                    runs.add(new ProgramPoint(context, write.instruction()));
                }
            } else if (chain.link == CallChain.Link.CALL && !chain.body.isStandIn() && seen.add(chain.body)) {
                open.addAll(program.callers.direct(chain));
            }
        }
        return runs;
    }

    private List<ProgramPoint> writesOf(FieldInfo field) {
        List<ProgramPoint> known = writes.get(field);
        if (known == null) {
            known = new ArrayList<>();
            for (Site write :
                    program.libraries.isLibrary(field.owner) ? List.<Site>of() : program.accesses.writes(field)) {
                addRuns(write, Overwrites.isSetter(write), known);
            }
            writes.put(field, known);
        }
        return known;
    }

    /** Where checked code reads the field. */
    List<ProgramPoint> reads(FieldInfo field) {
        List<ProgramPoint> reads = new ArrayList<>();
        for (Site read : program.accesses.reads(field)) {
            addRuns(
                    read,
                    read.instruction().users().stream().anyMatch(user -> user.kind == Instruction.Kind.RETURN),
                    reads);
        }
        return reads;
    }

    /** What a getter yields or a setter stores is seen only under each of its callers. */
    private void addRuns(Site access, boolean inAccessor, List<ProgramPoint> into) {
        int known = into.size();
        for (CallChain chain : inAccessor ? program.callers.direct(CallChain.to(access)) : List.<CallChain>of()) {
            if (chain.link == CallChain.Link.CALL && chain.rest != null && chain.rest.body == access.body()) {
                Context caller = solver.root(chain.body, Assumptions.NONE);
                into.add(new ProgramPoint(
                        caller.child(Context.Entry.CALL, chain.site, access.body(), null), access.instruction()));
            }
        }
        if (into.size() == known) {
            into.add(new ProgramPoint(solver.root(access.body(), Assumptions.NONE), access.instruction()));
        }
    }
}
