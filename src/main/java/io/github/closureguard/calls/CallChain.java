package io.github.closureguard.calls;

import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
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
    /** Its instruction that leads on; its exit, if it is the only method. */
    public final Instruction site;

    public final Link link;
    public final @Nullable CallChain rest;

    private CallChain(Body body, Link link, Instruction site, @Nullable CallChain rest) {
        this.body = body;
        this.link = link;
        this.site = site;
        this.rest = rest;
    }

    public static CallChain of(Body body) {
        return new CallChain(body, Link.CALL, body.exit, null);
    }

    CallChain from(Body caller, Link how, Instruction at) {
        return new CallChain(caller, how, at, this);
    }

    boolean passes(Body method) {
        return body == method || (rest != null && rest.passes(method));
    }
}
