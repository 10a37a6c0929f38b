package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Assumptions;
import io.github.closureguard.calls.Initializers;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The runs of constructors that set up an object, and what they store in its fields. */
final class Construction {
    private final PointsToSolver solver;
    private final Program program;
    private final Map<AbstractObject, List<Context>> births = new HashMap<>();

    Construction(PointsToSolver solver) {
        this.solver = solver;
        program = solver.program;
    }

    void forget() {
        births.keySet().removeIf(AbstractObject::isPassing);
    }

    /** The writes of a field that only constructors set. They take no search for the object's uses. */
    List<ProgramPoint> writes(AbstractObject holder, FieldInfo field) {
        List<ProgramPoint> writes = new ArrayList<>();
        ProgramPoint origin = holder.origin;
        if (holder.kind == AbstractObject.Kind.ALLOCATED && origin != null) {
            Instruction call = origin.instruction().initializer();
            if (call != null) {
                addWrites(new ProgramPoint(origin.context(), call), program.linker.named(call), field, writes);
            }
        } else {
            for (Context constructor : births(holder)) {
                addWrites(constructor, field, writes);
            }
        }
        return writes;
    }

    private void addWrites(ProgramPoint call, @Nullable MethodInfo target, FieldInfo field, List<ProgramPoint> writes) {
        Context callee = target == null ? null : solver.calls.enter(call, target);
        if (callee != null) {
            addWrites(callee, field, writes);
        }
    }

    private void addWrites(Context context, FieldInfo field, List<ProgramPoint> writes) {
        for (Initializers.Step step : program.initializers.of(context.body, field)) {
            if (solver.branches.canRun(context, step.instruction())) {
                ProgramPoint at = new ProgramPoint(context, step.instruction());
                if (step.instruction().kind == Instruction.Kind.PUT_FIELD) {
                    writes.add(at);
                } else {
                    addWrites(at, step.callee(), field, writes);
                }
            }
        }
    }

    /** For an untraced object of a user's class, a run of each of that class's constructors. */
    List<Context> births(AbstractObject holder) {
        if (holder.kind != AbstractObject.Kind.UNTRACED
                || program.libraries.isLibrary(holder.type())
                || recurs(holder)) {
            return List.of();
        }
        Context inSight = constructorInSight(holder);
        if (inSight != null) {
            return List.of(inSight);
        }
        List<Context> contexts = births.get(holder.undoubted);
        if (contexts == null) {
            contexts = new ArrayList<>();
            births.put(holder.undoubted, contexts);
            ClassInfo type = program.hierarchy.find(holder.type());
            for (MethodInfo constructor : type == null ? List.<MethodInfo>of() : type.methods(MethodInfo.CONSTRUCTOR)) {
                Body body = program.bodies.of(constructor);
                if (body != null) {
                    contexts.add(new Context(body, holder, Assumptions.NONE));
                }
            }
        }
        return contexts;
    }

    /** The constructor at the root of a call chain, if this is its object, which has no earlier life. */
    static @Nullable Context constructorInSight(AbstractObject value) {
        ProgramPoint origin = value.origin;
        return origin != null
                        && origin.context().entry == Context.Entry.ROOT
                        && origin.context().method().isConstructor()
                        && !origin.context().body.isStandIn()
                        && origin.instruction().isParameter(0)
                ? origin.context()
                : null;
    }

    /** Whether an untraced object is known only through others of its type, as the nodes of a linked list are. */
    static boolean recurs(AbstractObject value) {
        int repeats = 0;
        for (AbstractObject next = value;
                next != null;
                next = next.origin != null ? next.origin.context().root.self : next.holder) {
            repeats += next.type().equals(value.type()) ? 1 : 0;
        }
        return repeats > 2;
    }
}
