package io.github.closureguard.flow;

import io.github.closureguard.closures.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A chain of calls that leads to a method. It grows at its outer end, as callers are looked at. */
public final class Route {
    private static final int MAX_RUNS = 4;

    enum Link {
        /** The site calls the next method. */
        CALL,
        /** The site makes the lambda whose body is next. */
        LAMBDA,
        /** The site makes the object whose method is next. */
        OBJECT
    }

    /** The outermost method. */
    public final Body body;
    /** Its instruction that leads on; its exit, if it is the only method. */
    public final Op site;

    private final Link link;
    private final @Nullable Route rest;

    private Route(Body body, Link link, Op site, @Nullable Route rest) {
        this.body = body;
        this.link = link;
        this.site = site;
        this.rest = rest;
    }

    public static Route of(Body body) {
        return new Route(body, Link.CALL, body.exit, null);
    }

    Route from(Body caller, Link how, Op at) {
        return new Route(caller, how, at, this);
    }

    boolean passes(Body method) {
        return body == method || (rest != null && rest.passes(method));
    }

    /** The runs of the innermost method along this route; empty if its calls turn out to go elsewhere. */
    public List<Frame> frames(Flow flow) {
        List<Frame> frames = List.of(flow.root(body));
        for (Route step = this; step.rest != null; step = step.rest) {
            List<Frame> next = new ArrayList<>();
            for (Frame frame : frames) {
                step.descend(flow, frame, step.rest.body, next);
            }
            frames = next.subList(0, Math.min(next.size(), MAX_RUNS));
            for (Frame frame : frames) {
                frame.onRoute = true;
            }
        }
        return frames;
    }

    private void descend(Flow flow, Frame frame, Body callee, List<Frame> into) {
        if (!flow.branches.canRun(frame, site)) {
            return;
        }
        if (link == Link.CALL) {
            Frame child = frame.child(Frame.Entry.CALL, site, callee, null);
            if (!site.dispatches() || flow.calls.fixedTarget(site) == callee.method || dispatches(flow, child)) {
                into.add(child);
            }
            return;
        }
        for (Value object : flow.resolve(frame, site)) {
            int known = into.size();
            boolean closure = link == Link.LAMBDA || Shape.of(callee.method.owner) != null;
            for (Use use : closure ? List.copyOf(flow.tracks.runsOf(object).uses()) : List.<Use>of()) {
                for (Frame run : use.runs()) {
                    if (run.body == callee && !into.contains(run)) {
                        into.add(run);
                    }
                }
            }
            if (into.size() == known) {
                // A closure mostly runs about where it is written; another object, once it has been set up.
                into.add(frame.child(Frame.Entry.HOOK, closure ? site.completion() : frame.body.exit, callee, object));
            }
        }
    }

    private static boolean dispatches(Flow flow, Frame child) {
        List<Value> receivers = flow.resolve(child, child.body.parameters.get(0));
        boolean certain = false;
        for (Value receiver : receivers) {
            certain |= receiver.isExact()
                    || child.site.owner.equals(child.method().owner.name)
                    || flow.program.hierarchy.isSubtype(receiver.identity.type(), child.method().owner.name);
        }
        if (!certain
                && flow.calls
                                .targets(flow.assumed(child.site.owner), child.site)
                                .size()
                        != 1) {
            child.markGuessed();
        }
        return !receivers.isEmpty();
    }
}
