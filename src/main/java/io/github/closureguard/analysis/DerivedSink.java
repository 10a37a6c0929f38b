package io.github.closureguard.analysis;

import io.github.closureguard.calls.Assumptions;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a method's callers need to know of it: "this method ships these parameters through the sink". Its calls are
 * visited once for each such summary, however many ways lead from it to the sink.
 *
 * @param inputs the positions of the parameters that callers would tell more about
 * @param conditions what the arguments must be for the sink to be reached
 * @param guesses the methods on the way that a call is only guessed to run
 * @param cargo where the closures and the culprits are made that are shipped with the inputs
 */
record DerivedSink(Set<Integer> inputs, Assumptions conditions, Set<Body> guesses, Set<Instruction> cargo) {
    /** Stands for a parameter that could not be told. */
    static final int ANY = -1;

    static DerivedSink of(Context innermost, Collection<AbstractObject> shipped, Set<Instruction> cargo) {
        Set<Integer> inputs = new TreeSet<>();
        for (AbstractObject value : shipped) {
            AbstractObject.Input input = value.inputOf(innermost.root);
            if (input != null) {
                inputs.add(input.position());
            }
        }
        Set<Body> guesses = new HashSet<>();
        for (Context context = innermost; context != null; context = context.parent) {
            if (context.isGuess()) {
                guesses.add(context.body);
            }
        }
        return new DerivedSink(inputs, innermost.root.assumptions.aboutParameters(), guesses, cargo);
    }

    /** Whether the callers that were visited for these earlier summaries have told all that they could about this one. */
    boolean isCoveredBy(List<DerivedSink> earlier) {
        Set<Integer> open = new HashSet<>(inputs);
        boolean any = false;
        for (DerivedSink other : earlier) {
            if (other.cargo.containsAll(cargo)
                    && guesses.containsAll(other.guesses)
                    && conditions.imply(other.conditions)) {
                open.removeAll(other.inputs);
                any = true;
            }
        }
        return any && open.isEmpty();
    }
}
