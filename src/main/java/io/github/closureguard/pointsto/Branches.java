package io.github.closureguard.pointsto;

import io.github.closureguard.calls.Conditions;
import io.github.closureguard.calls.Program;
import io.github.closureguard.calls.Term;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.ControlFlowGraph;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.OptionRole;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the code of a context that cannot run: because of what its caller passes, or of the tests before the sink. */
public final class Branches {
    private final Program program;

    /**
     * What is known in one context.
     *
     * @param jumps the branches that go one way, each with whether that is its jump
     * @param arguments the terms for the parameters that have been asked for
     */
    record Decided(Map<Instruction, Boolean> jumps, ControlFlowGraph controlFlow, Map<Instruction, Term> arguments) {}

    Branches(Program program) {
        this.program = program;
    }

    public boolean canRun(Context context, Instruction instruction) {
        if (context.body.branches.isEmpty()) {
            return true;
        }
        Decided decided = decided(context);
        return decided.jumps.isEmpty() || decided.controlFlow.canRun(instruction);
    }

    /** The branches that go one way in this context, each with whether that is its jump. */
    public Map<Instruction, Boolean> decisions(Context context) {
        return context.body.branches.isEmpty() ? Map.of() : decided(context).jumps;
    }

    ControlFlowGraph controlFlow(Context context) {
        return context.body.branches.isEmpty() ? context.body.controlFlow : decided(context).controlFlow;
    }

    private Decided decided(Context context) {
        Decided decided = context.decided;
        if (decided == null) {
            Map<Instruction, Boolean> jumps = new HashMap<>(0);
            Map<Instruction, Term> arguments = new HashMap<>(0);
            context.decided = new Decided(jumps, context.body.controlFlow, arguments);
            for (Map.Entry<Instruction, Term> branch :
                    program.conditions.of(context.body).entrySet()) {
                Boolean truth = context.assumptions.truthOf(program, inTermsOfRoot(context, branch.getValue()));
                if (truth != null) {
                    jumps.put(branch.getKey(), truth);
                }
            }
            decided = new Decided(jumps, context.body.controlFlow.given(jumps), arguments);
            context.decided = decided;
        }
        return decided;
    }

    /** The term with the callers' arguments in the place of the context's parameters. */
    Term inTermsOfRoot(Context context, Term term) {
        return context.parent == null || !term.has(Term.Operator.PARAMETER)
                ? term
                : term.substitute(parameter -> argument(context, parameter));
    }

    private Term argument(Context context, Instruction parameter) {
        Map<Instruction, Term> arguments = decided(context).arguments;
        Term term = arguments.get(parameter);
        if (term == null) {
            ProgramPoint giver = context.giverOf(parameter.position());
            term = giver == null
                    ? Conditions.parameter(parameter)
                    : program.conditions.argument(
                            giver.site(),
                            context.operandFor(parameter.position()),
                            outer -> argument(giver.context(), outer));
            arguments.put(parameter, term);
        }
        return term;
    }

    /** Whether an operand is something other than null, zero or false; null if that is not known. */
    @Nullable
    Boolean truthOf(ProgramPoint user, int position) {
        Context context = user.context();
        return context.assumptions.truthOf(
                program, inTermsOfRoot(context, program.conditions.operand(user.site(), position)));
    }

    /** Whether the call is one such as {@code None.map(f)} or {@code Some(x).getOrElse(y)}, which ignores its argument. */
    public boolean ignoresArgument(ProgramPoint call) {
        OptionRole role = call.instruction().hasReceiver()
                ? program.linker.model(call.instruction()).optionRole()
                : null;
        if (role != OptionRole.IF_SOME && role != OptionRole.IF_NONE) {
            return false;
        }
        Term receiver = inTermsOfRoot(call.context(), program.conditions.operand(call.site(), 0));
        return Objects.equals(
                call.context().assumptions.truthOf(program, receiver.isPresent()), role == OptionRole.IF_NONE);
    }

    /** Whether a value from this maker can get to an operand, if these branches are decided besides the context's. */
    boolean reaches(Instruction maker, ProgramPoint user, int position, Map<Instruction, Boolean> more) {
        Body body = user.context().body;
        if (user.instruction().operand(position).size() > 1) {
            Map<Instruction, Boolean> decisions = new HashMap<>(program.conditions.impliedBy(body, user.instruction()));
            decisions.putAll(decisions(user.context()));
            decisions.putAll(more);
            return decisions.isEmpty() || program.bodies.reaches(maker, user.site(), position, decisions);
        }
        for (Map.Entry<Instruction, Boolean> decision : more.entrySet()) {
            if (Objects.equals(body.requiredWay(decision.getKey(), user.instruction()), !decision.getValue())) {
                return false;
            }
        }
        return true;
    }
}
