package io.github.closureguard.rules;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.ProgramPoint;
import java.util.List;

/** Code that tests for a task's context has a branch for the driver and one for workers. */
final class SideTests {
    private SideTests() {}

    /** Whether the point runs under a branch, in a method that asks where it runs or has a helper ask. */
    static boolean mayGuard(Program program, ProgramPoint onWorker) {
        for (ProgramPoint point = onWorker;
                point != null;
                point = point.context().entry == Context.Entry.WORKER ? null : point.caller()) {
            Body body = point.context().body;
            if (!body.branches.isEmpty() || isInCallback(point.context())) {
                if (leadsToQuestion(program, askingMethod(point.context()))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The same for one method, whoever calls it. */
    static boolean mayGuard(Program program, Body body) {
        return !body.branches.isEmpty() && leadsToQuestion(program, body.method);
    }

    private static boolean leadsToQuestion(Program program, MethodInfo start) {
        for (MethodInfo method : program.callGraph.reachableFrom(List.of(start))) {
            if (asksWhereItRuns(program, method)) {
                return true;
            }
        }
        return false;
    }

    /** As in {@code Option(TaskContext.get).getOrElse(...)}. */
    private static boolean isInCallback(Context context) {
        return context.entry == Context.Entry.CALLBACK || context.entry == Context.Entry.HOOK;
    }

    private static MethodInfo askingMethod(Context context) {
        return isInCallback(context) && context.parent != null ? context.parent.method() : context.method();
    }

    private static boolean asksWhereItRuns(Program program, MethodInfo method) {
        for (Reference reference : method.references()) {
            if (reference.isCall()
                    && program.models.isEngineClass(reference.owner())
                    && program.linker.model(reference).is(Keyword.TESTS)) {
                for (Site call : program.bodies.find(method, Instruction.Kind.CALL, reference.name())) {
                    if (call.instruction().owner().equals(reference.owner()) && isTested(program, call.instruction())) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static boolean isTested(Program program, Instruction value) {
        for (Instruction user : value.users()) {
            if (user.kind == Instruction.Kind.TEST
                    || (user.kind == Instruction.Kind.CALL
                            && program.linker.model(user).is(Keyword.TESTS))) {
                return true;
            }
        }
        return false;
    }
}
