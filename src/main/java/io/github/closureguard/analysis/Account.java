package io.github.closureguard.analysis;

import io.github.closureguard.calls.CallChain;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.graph.GraphBuilder;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Limit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the search through one closure's callers has spent, and what it has asked already. */
final class Account {
    /** The steps that count against {@link Limit#SINK_STEPS}. */
    long steps;

    /** Whether a graph of the closure has been left to its callers. */
    boolean hasAskedCallers;

    /** Where the closures are made whose unread state is known to fail the build, so that no more sizes are needed. */
    final Set<Instruction> failingByWeight = new HashSet<>();

    /** The fields and constructor parameters about which all makers of their class are asked, and the classes asked about whole. */
    private final Set<Object> askedOfMakers = new HashSet<>();

    /** An account for one of the closures that this one's search has found. */
    Account branch() {
        Account branch = new Account();
        branch.askedOfMakers.addAll(askedOfMakers);
        return branch;
    }

    /** Credits what a graph of this many plain objects costs. */
    void earn(int objects) {
        steps -= (long) GraphBuilder.STEPS_PER_NODE * objects;
    }

    void askMakersAbout(Set<Object> sources) {
        askedOfMakers.addAll(sources);
    }

    static Set<Object> sourcesOf(List<AbstractObject> inputs) {
        Set<Object> sources = new HashSet<>();
        for (AbstractObject input : inputs) {
            Object source = sourceOf(input);
            if (source != null) {
                sources.add(source);
            }
        }
        return sources;
    }

    void askMakersAboutAll(ClassInfo type) {
        askedOfMakers.add(type);
    }

    /**
     * Whether an input that a maker leaves open is not worth asking the maker's own callers about. It is not if it is
     * only copied from another object of its class, as by a builder's {@code withName}: that one's maker is asked
     * anyway. Nor is what a method yields on an object of unknown class, inside a second such object.
     */
    boolean endsAtMaker(Visit visit, AbstractObject input) {
        CallChain chain = visit.chain;
        boolean throughMaker = false;
        for (CallChain step = chain; step != null; step = step.rest) {
            throughMaker |= step.link == CallChain.Link.OBJECT;
        }
        AbstractObject.Input way = input.inputOf(visit.contexts.getFirst().root);
        Object source = sourceOf(input);
        boolean yielded = way != null && !way.direct() && input.kind == AbstractObject.Kind.UNTRACED;
        return throughMaker
                && source != null
                && (yielded || askedOfMakers.contains(source) || askedOfMakers.contains(ownerOf(source)));
    }

    /** The field, or the place in a constructor, by which it gets into an untraced object; null if it is in none. */
    private static @Nullable Object sourceOf(AbstractObject input) {
        Set<AbstractObject> seen = new HashSet<>();
        for (AbstractObject value = input; value != null && seen.add(value.identity); value = value.source()) {
            if (value.field() != null) {
                return value.field();
            } else if (value.origin != null && value.origin.context().isInBirth()) {
                return value.origin.site();
            }
        }
        return null;
    }

    private static ClassInfo ownerOf(Object source) {
        return source instanceof FieldInfo field ? field.owner : ((Site) source).body().method.owner;
    }
}
