package io.github.closureguard.rules;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Rule;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lines;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Sink;
import io.github.closureguard.models.Source;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.ReachingStores;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Worker code changes its copy of an object, and the driver then reads the original. */
final class LostUpdate {
    private final Shipment shipment;
    private final Node node;

    private LostUpdate(Shipment shipment, Node node) {
        this.shipment = shipment;
        this.node = node;
    }

    static List<Fault> check(Shipment shipment) {
        List<Fault> faults = new ArrayList<>();
        Node root = shipment.graph.root;
        // Plain data is often cloned for the very purpose of changing only the copy.
        boolean isTask =
                shipment.sink().runs() == Sink.Runs.WORKER || shipment.isClosure(root) || shipment.isFunction(root);
        for (Node node : isTask && shipment.sinkSite.way().isModelled() ? shipment.graph.nodes() : Set.<Node>of()) {
            Fault fault = node.judgement() == Judgement.PLAIN ? null : new LostUpdate(shipment, node).check();
            if (fault != null) {
                faults.add(fault);
            }
        }
        return faults;
    }

    private @Nullable Fault check() {
        List<Use> changes = new ArrayList<>();
        for (Use use : shipment.worker().uses(node)) {
            Effect change = shipment.solver.contents.change(node.value, use);
            if (change != null && change.kind() == Effect.Kind.CLEARS) {
                return null; // A scratch buffer.
            }
            if ((change != null ? !isMemoizing(use, change) : use.kind() == Use.Kind.WRITE && !isInitializing(use))
                    && use.context().isChecked()
                    && !use.context().isGuessed()
                    && !shipment.worker().isRestoring(use.context())) {
                changes.add(use);
            }
        }
        if (changes.isEmpty() || !shipment.graph.isCertain(node) || isInAccumulator()) {
            return null;
        }
        for (Use change : changes) {
            Use read = laterRead(change);
            if (read != null) {
                return fault(change, read);
            }
        }
        return null;
    }

    /** {@code computeIfAbsent} and the like fill a cache, unless they yield a container that is then added to. */
    private boolean isMemoizing(Use use, Effect change) {
        boolean computes = false;
        for (List<Source> sources : change.slots().values()) {
            for (Source source : sources) {
                computes |= source.steps().contains(Source.INVOKE);
            }
        }
        for (Instruction user : use.instruction().users()) {
            computes &=
                    user.kind != Instruction.Kind.CAST || !shipment.program.models.is(user.type(), Keyword.CONTAINER);
        }
        return computes
                && shipment.program.linker.model(use.instruction()).is(Keyword.RETURNS)
                && !use.instruction().users().isEmpty();
    }

    /** Each side fills its own lazy values and transient fields. */
    private boolean isInitializing(Use write) {
        FieldInfo field = write.instruction().kind == Instruction.Kind.PUT_FIELD
                ? shipment.program.linker.field(write.instruction())
                : null;
        return (field != null && field.isTransient() && !Types.isPrimitive(field.type()))
                || Synthetics.isLazy(write.context().method().name)
                || Synthetics.isLazy(write.instruction().name());
    }

    private boolean isInAccumulator() {
        boolean inside = shipment.program.models.is(node.type(), Keyword.ACCUMULATOR);
        for (Edge edge : shipment.graph.pathTo(node)) {
            inside |= shipment.program.models.is(edge.from.type(), Keyword.ACCUMULATOR);
        }
        return inside;
    }

    private @Nullable Use laterRead(Use change) {
        String field = change.instruction().kind == Instruction.Kind.PUT_FIELD
                ? change.instruction().name()
                : null;
        FieldInfo changed = field == null ? null : shipment.program.linker.field(change.instruction());
        List<Use> uses = changed == null ? shipment.solver.uses(node.value) : shipment.solver.uses(node.value, changed);
        List<ProgramPoint> resets = new ArrayList<>();
        if (node.value.origin != null) {
            resets.add(node.value.origin);
        }
        for (Use use : uses) {
            Effect effect = shipment.solver.contents.change(node.value, use);
            boolean overwrites = field != null
                    && use.kind() == Use.Kind.WRITE
                    && use.instruction().name().equals(field);
            if (overwrites || (effect != null && effect.kind() == Effect.Kind.CLEARS)) {
                resets.add(use.at());
            }
        }
        ReachingStores stores = new ReachingStores(shipment.solver, resets);
        for (Use use : uses) {
            if (reads(use, field)
                    && use.context().root == shipment.at.context().root
                    && !use.context().isGuessed()
                    && !leadsToHandOff(use)
                    && !sharesCode(use, change)
                    && !fillsOnDemand(use, uses)
                    && stores.leads(shipment.at, use.at())) {
                return use;
            }
        }
        return null;
    }

    private boolean reads(Use use, @Nullable String field) {
        if (field != null) {
            return use.kind() == Use.Kind.READ && use.instruction().name().equals(field);
        }
        return switch (use.kind()) {
            case READ, RETURN -> true;
            case OTHER -> use.instruction().opcode() == Opcodes.INVOKEDYNAMIC;
            case CALL -> shipment.solver.contents.change(node.value, use) == null;
            default -> false;
        };
    }

    /** A method that sets the field if it finds null there expects nothing of the worker. */
    private static boolean fillsOnDemand(Use read, List<Use> uses) {
        Context reader = read.pastAccessor().context();
        for (Use write : uses) {
            if (write.kind() != Use.Kind.WRITE
                    || !write.instruction().name().equals(read.instruction().name())
                    || !write.context().isWithin(reader)) {
                continue;
            }
            for (Instruction branch : reader.body.branches) {
                Instruction tested = branch.onlyMaker(0);
                if (branch.kind == Instruction.Kind.TEST
                        && tested != null
                        && tested.name()
                                .equals(read.pastAccessor().instruction().name())
                        && !Types.isPrimitive(tested.type())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether the use is the hand-off itself, which in a loop also comes after the hand-off. */
    private boolean leadsToHandOff(Use use) {
        return use.context() == shipment.at.context() && use.instruction() == shipment.at.instruction();
    }

    /** A method that runs on both sides keeps its own state, such as a cache or a buffer, wherever it runs. */
    private static boolean sharesCode(Use driver, Use worker) {
        for (Context mine = driver.context(); mine != null; mine = mine.parent) {
            for (Context theirs = worker.context(); theirs != null; theirs = theirs.parent) {
                if (mine.body == theirs.body
                        && (theirs.onWorker || mine.entry != theirs.entry || mine.site != theirs.site)) {
                    return true;
                }
                if (theirs.entry == Context.Entry.WORKER) {
                    break;
                }
            }
        }
        return false;
    }

    private Fault fault(Use change, Use read) {
        List<Edge> path = shipment.graph.pathTo(node);
        Program program = shipment.program;
        boolean ownField =
                change.instruction().kind == Instruction.Kind.PUT_FIELD && !program.libraries.isLibrary(node.type());
        String name = ownField || path.isEmpty()
                ? SourceNames.member(change.instruction().name())
                : path.getLast().slot.sourceName();
        Location readAt = Fault.siteOf(read).locate(program.places);
        return new Fault(
                Rule.LOST_UPDATE,
                path,
                "changes a copy of `" + name + "` on the worker, but the driver reads the original"
                        + Lines.at(readAt, new Wording(shipment).locate(path)),
                name,
                Doubts.NONE,
                Fault.siteOf(change),
                Objects.requireNonNullElse(
                        shipment.sink().engine().fix(Rule.LOST_UPDATE),
                        "Let the closure return the new value, and use that result in place of `" + name + "`."));
    }
}
