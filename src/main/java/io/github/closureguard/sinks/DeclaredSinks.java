package io.github.closureguard.sinks;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Sink;
import io.github.closureguard.pointsto.PointsToSolver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** Finds the objects of classes that are written to be shipped, and that the users of a module can create or obtain. */
public final class DeclaredSinks {
    private final Program program;
    private final Set<MethodInfo> workerMethods;

    /** @param workerMethods those that have been seen to run on a worker */
    public DeclaredSinks(Program program, Set<MethodInfo> workerMethods) {
        this.program = program;
        this.workerMethods = workerMethods;
    }

    /** The concrete, checked classes whose objects an engine always serializes. */
    public List<ClassInfo> classes() {
        Set<ClassInfo> classes = new LinkedHashSet<>();
        for (Skim skim : program.skims) {
            if (skim.type.checked
                    && skim.type.isConcrete()
                    && program.models.shipperOf(skim.type.name) != null
                    && !refusesOnPurpose(skim.type)) {
                classes.add(skim.type);
            }
        }
        return List.copyOf(classes);
    }

    private boolean refusesOnPurpose(ClassInfo type) {
        for (MethodInfo hook : type.methods("writeObject")) {
            Body body = program.bodies.of(hook);
            if (body != null && !body.canReturn()) {
                return true;
            }
        }
        return false;
    }

    /** Where users call a constructor or a fluent setter themselves. There is no such place if only worker code is seen to call one, or if the
     * class is an inner one that checked code makes. */
    public List<SinkSite> created(ClassInfo type) {
        List<Site> allocations = program.callers.allocations(type);
        boolean isInner = type.fields().stream().anyMatch(field -> Synthetics.isOuterReference(field.name));
        if (!allocations.isEmpty() && (isInner || allocations.stream().allMatch(site -> isOnWorker(site.body())))) {
            return List.of();
        }
        List<Site> sites = new ArrayList<>(program.callers.creationsByUsers(type));
        for (MethodInfo method : sites.isEmpty() ? List.<MethodInfo>of() : type.methods()) {
            Body body = mayBeFluentSetter(method) ? program.bodies.of(method) : null;
            if (body != null
                    && body.returns().stream().allMatch(exit -> exit.maker(0).isParameter(0))
                    && !isOnWorker(body)) {
                sites.add(new Site(body, body.parameters.getFirst()));
            }
        }
        return sites.stream()
                .map(site -> SinkSite.ofDeclared(site, shipperOf(site)))
                .toList();
    }

    /** As {@code withPattern} is, which sets a field and returns its own object: the class is its own builder. */
    private boolean mayBeFluentSetter(MethodInfo method) {
        return method.has(Opcodes.ACC_PUBLIC)
                && !method.isStatic()
                && method.descriptor.endsWith(")L" + method.owner.name + ";")
                && method.references().stream()
                        .anyMatch(reference -> reference.isWrite()
                                && !program.types.isSettled(Types.fromDescriptor(reference.descriptor())));
    }

    /** The calls under which an object that checked code makes gets to users or to an engine. */
    public List<EscapeAnalysis.Escape> obtained(PointsToSolver solver, Site made) {
        List<EscapeAnalysis.Escape> found = new ArrayList<>();
        Set<Instruction> sites = new HashSet<>();
        for (EscapeAnalysis.Escape escape : isOnWorker(made.body()) || isCopy(made)
                ? List.<EscapeAnalysis.Escape>of()
                : EscapeAnalysis.ofObject(solver, made)) {
            if (!isOnWorker(escape.chain().body) && sites.add(escape.chain().site)) {
                found.add(new EscapeAnalysis.Escape(SinkSite.ofDeclared(made, shipperOf(made)), escape.chain()));
            }
        }
        return found;
    }

    /** A method such as {@code duplicate()} has nothing to put into the new object that its own does not hold. */
    private static boolean isCopy(Site made) {
        MethodInfo method = made.body().method;
        return !method.isStatic()
                && method.descriptor.startsWith("()")
                && method.owner.name.equals(made.instruction().type());
    }

    private Sink shipperOf(Site made) {
        return Objects.requireNonNull(
                program.models.shipperOf(made.instruction().type()));
    }

    private boolean isOnWorker(Body body) {
        return program.lifecycle.runsOnlyOnWorkers(body.method, workerMethods);
    }
}
