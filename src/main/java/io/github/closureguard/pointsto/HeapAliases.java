package io.github.closureguard.pointsto;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.closures.Synthetics;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows an object out of the fields, containers and lambdas that hold it. */
final class HeapAliases {
    private final UseQuery query;
    private final Set<Object> watched = new HashSet<>(0);

    HeapAliases(UseQuery query) {
        this.query = query;
    }

    /**
     * Goes on wherever the field, or with none the content, of another object is read.
     *
     * @param since the store, if it was seen
     */
    void heldBy(AbstractObject holder, @Nullable FieldInfo field, @Nullable ProgramPoint since) {
        PointsToSolver solver = query.solver;
        boolean onWorker = since != null && since.context().onWorker;
        if (holder.isGap()) {
            query.giveUp();
        } else if (holder.kind == AbstractObject.Kind.NULL
                || (onWorker && (holder.origin == null || !holder.origin.context().onWorker))) {
            // What the driver does with the original of a holder tells nothing about what a worker puts into its copy.
            return;
        } else if (holder.kind == AbstractObject.Kind.SINGLETON && field != null) {
            heldStatically(field);
        } else if (field == null && watched.add(holder.identity)) {
            solver.queries.readsOf(holder, null, query).listenFor(query, query::followOutOf);
        } else if (field != null
                && watched.add(Arrays.asList(holder.identity, field, field.isFinal() ? null : since))) {
            UseQuery ofHolder = solver.queries.readsOf(holder, field, query);
            ReachingStores replacing = since == null || onWorker ? null : replacements(ofHolder, field, since);
            ofHolder.listenFor(query, use -> {
                boolean reads =
                        use.kind() == Use.Kind.READ && use.instruction().name().equals(field.name);
                if (reads
                        && !isUnderAnotherConstructor(use.context())
                        && (replacing == null || since == null || replacing.leads(since, use.at()))) {
                    query.follow(use.context(), use.instruction());
                }
            });
            if (onWorker
                    && query.isOfCopy()
                    && (Synthetics.isOuterReference(field.name) || Synthetics.isCapture(field))) {
                runCallbacksOf(holder, field);
            }
        }
    }

    /** Only one of an untraced object's constructors has run, so what one makes never meets the code of another. */
    private boolean isUnderAnotherConstructor(Context context) {
        Context made = query.value.origin == null ? null : query.value.origin.context().root;
        AbstractObject born = context.root.self;
        return made != null && born != null && made != context.root && made.self == born;
    }

    /** After {@code rack.pump = a; rack.pump = b}, a write through {@code rack.pump} leaves {@code a} alone. */
    private @Nullable ReachingStores replacements(UseQuery ofHolder, FieldInfo field, ProgramPoint store) {
        if (query.solver.program.accesses.isSetOnlyInConstruction(field)) {
            return null;
        }
        List<ProgramPoint> others = ofHolder.writesOf(field);
        others.remove(store);
        return others.isEmpty() ? null : new ReachingStores(query.solver, others);
    }

    void heldStatically(FieldInfo field) {
        if (!query.isOfCopy() && field.owner.checked && watched.add(field)) {
            for (ProgramPoint read : query.solver.heap.statics.reads(field)) {
                query.follow(read.context(), read.instruction());
            }
        }
    }

    /** Goes on wherever the lambda is run. */
    void capturedBy(AbstractObject lambda, int capture, boolean bag) {
        ProgramPoint made = Objects.requireNonNull(lambda.origin);
        if (!watched.add(List.of(lambda.identity, capture, bag))) {
            return;
        }
        UseQueryCache queries = query.solver.queries;
        (made.context().onWorker ? queries.all(lambda) : queries.runsOf(lambda)).listenFor(query, use -> {
            for (Context run : use.runs()) {
                if (run.isBodyOf(lambda)) {
                    query.enter(run, capture, bag);
                }
            }
            if (use.runs().isEmpty() && (use.kind() == Use.Kind.STORE || use.kind() == Use.Kind.CALL)) {
                runOutOfSight(lambda, capture, bag, use.at());
            }
        });
    }

    /** A lambda that is put away, or given to unknown code, may be run from there. */
    private void runOutOfSight(AbstractObject lambda, int capture, boolean bag, ProgramPoint leaves) {
        if (!query.isOfCopy()) {
            query.skip(leaves);
            return;
        }
        for (Context run : query.solver.calls.runsOfClosure(Objects.requireNonNull(lambda.origin), lambda)) {
            query.enter(asGuess(run), capture, bag);
        }
    }

    /** The same holds for an object of an inner class that worker code makes, such as a listener. */
    private void runCallbacksOf(AbstractObject inner, FieldInfo field) {
        PointsToSolver solver = query.solver;
        for (Context run : solver.calls.runsOfClosure(Objects.requireNonNull(inner.origin), inner)) {
            solver.queries.readsOf(inner, field, query).enter(asGuess(run), 0);
        }
    }

    private static Context asGuess(Context run) {
        run.markGuessed();
        return run;
    }
}
