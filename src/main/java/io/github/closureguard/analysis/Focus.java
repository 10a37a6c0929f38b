package io.github.closureguard.analysis;

import io.github.closureguard.api.Location;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The closures that a user asks about, where no sink can get at them but one in the method that makes them. */
final class Focus {
    private final Program program;
    private final Predicate<Location> methods;
    private final Predicate<Location> places;

    /** @param methods passes the methods that {@code places} may pass a line of */
    Focus(Program program, Predicate<Location> methods, Predicate<Location> places) {
        this.program = program;
        this.methods = methods;
        this.places = places;
    }

    /** Empty unless each goes straight to a sink. */
    List<Site> closures(List<Skim> checked) {
        List<Site> closures = new ArrayList<>();
        for (Skim skim : checked) {
            for (MethodInfo method : skim.type.methods()) {
                if (methods.test(program.places.locate(method, 0)) && !add(method, closures)) {
                    return List.of();
                }
            }
        }
        return List.copyOf(closures);
    }

    /** Adds those of one method, and tells whether its own sinks are all that they need. */
    private boolean add(MethodInfo method, List<Site> closures) {
        for (Site site : program.bodies.sites(method)) {
            Instruction instruction = site.instruction();
            boolean made = instruction.lambda() != null
                    || (instruction.kind == Instruction.Kind.NEW && !program.libraries.isLibrary(instruction.type()));
            if ((made || mayRunWrapper(site)) && places.test(site.locate(program.places))) {
                if (!made || !goesOnlyToSinks(instruction)) {
                    return false;
                }
                closures.add(site);
            }
        }
        return true;
    }

    /** A closure that a dependency makes is reported at the call from checked code. */
    private boolean mayRunWrapper(Site call) {
        String owner = call.instruction().owner();
        return call.instruction().kind == Instruction.Kind.CALL
                && !Synthetics.isLifted(call.body().method)
                && !program.libraries.isLibrary(owner)
                && program.libraries.checked(owner) == null;
    }

    private boolean goesOnlyToSinks(Instruction value) {
        for (Instruction user : value.users()) {
            boolean followed = user.kind == Instruction.Kind.CAST
                    ? user.index > value.index && goesOnlyToSinks(user)
                    : user == value.initializer() || (user.kind == Instruction.Kind.CALL && endsAt(user, value));
            if (!followed) {
                return false;
            }
        }
        return true;
    }

    /** Whether the call ships the value, and does not hand it back. */
    private boolean endsAt(Instruction call, Instruction value) {
        CallModel model = program.linker.model(call);
        Effect result = model.result();
        return model.shipped().stream()
                .map(CallModel.Shipped::position)
                .anyMatch(position -> position >= 0
                        && call.takes(value, call.operandOf(position))
                        && (result == null || !result.takes(position)));
    }
}
