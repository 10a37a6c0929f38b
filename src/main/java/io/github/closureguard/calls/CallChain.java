package io.github.closureguard.calls;

import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import org.jspecify.annotations.Nullable;

/** A chain of calls that leads to a method. It grows at its outer end, as callers are looked at. */
public final class CallChain {
    public enum Link {
        /** The site calls the next method. */
        CALL,
        /** The site makes the lambda whose body is next. */
        LAMBDA,
        /** The site makes the object whose method is next. */
        OBJECT
    }

    /** The outermost method. */
    public final Body body;

    /** Its instruction that leads on; in the innermost method, the instruction that the chain is about. */
    public final Instruction site;

    public final Link link;
    public final @Nullable CallChain rest;

    private CallChain(Body body, Link link, Instruction site, @Nullable CallChain rest) {
        this.body = body;
        this.link = link;
        this.site = site;
        this.rest = rest;
    }

    public static CallChain to(Site site) {
        return new CallChain(site.body(), Link.CALL, site.instruction(), null);
    }

    public CallChain from(Site caller, Link how) {
        return new CallChain(caller.body(), how, caller.instruction(), this);
    }

    boolean passes(Body method) {
        for (CallChain step = this; step != null; step = step.rest) {
            if (step.body == method) {
                return true;
            }
        }
        return false;
    }
}
