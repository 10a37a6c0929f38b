package io.github.closureguard.rules;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.pointsto.Doubt;
import java.util.List;
import java.util.StringJoiner;

/** Puts the doubts that keep a finding from being an error into words. */
final class DoubtWording {
    private DoubtWording() {}

    /** Empty if there is nothing to say. */
    static String of(Program program, Fault fault) {
        StringJoiner words = new StringJoiner("; ");
        for (Doubt doubt : fault.doubts().all()) {
            String text = of(program, doubt, fault.path());
            if (!text.isEmpty()) {
                words.add(text);
            }
        }
        return words.toString();
    }

    private static String of(Program program, Doubt doubt, List<Edge> path) {
        Site site = doubt.site();
        String name = doubt.subject().isEmpty() ? "it" : "`" + SourceNames.member(doubt.subject()) + "`";
        String method = site == null ? "" : describe(program, site.body().method);
        return switch (doubt.kind()) {
            case STATED -> doubt.subject();
            case CONDITION_UNTRACED -> "only if " + name + " is called on its context, which was not traced";
            case MAY_BE_UNSET -> name + " is null until " + method + " has run";
            case MAY_BE_OVERWRITTEN ->
                (site != null && site.instruction().kind == Instruction.Kind.CALL
                                ? program.names.method(
                                                site.instruction().owner(),
                                                site.instruction().name()) + ", which was not followed,"
                                : method)
                        + " may change " + name + " first";
            case INJECTED -> name + " is injected, and may hold a serializable proxy";
            case ONE_IMPLEMENTATION ->
                name + " was not traced, and " + implementation(program, path)
                        + " is one of the classes that it can be";
            case TYPE_ARGUMENT ->
                "the " + program.names.simpleType(doubt.subject())
                        + " was not traced, and may be empty or write its content in a form of its own";
            case GUESSED_CALL -> "a call on the way may go to another implementation";
            case CLASS_TEST -> "only if a test in " + method + " finds a class that was not traced there";
            case CUT_SHORT -> "the search for what could rule this out ran past its budget";
            case IN_DEPENDENCY -> "the closure and the cause both lie in a dependency";
            case LIGHT_PER_TASK, LIGHT_ONCE -> "nothing in it is known to be large";
            case OPEN_ENDED_ONCE -> "it may be small, and is not seen to be sent with each task";
            default -> "";
        };
    }

    private static String describe(Program program, MethodInfo method) {
        return Synthetics.isVariableSetter(method) ? "an assignment" : program.places.describe(method);
    }

    private static String implementation(Program program, List<Edge> path) {
        for (Edge edge : path) {
            if (edge.isHypothetical()) {
                return program.names.simpleType(edge.to.type());
            }
        }
        return "this";
    }
}
