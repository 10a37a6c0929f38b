package io.github.closureguard.pointsto;

import io.github.closureguard.ir.Instruction;
import java.util.List;

/**
 * Something that is done with an object.
 *
 * @param operand the object's position among the instruction's operands
 * @param runs the contexts in which the object's own code runs because of this use
 */
public record Use(Kind kind, ProgramPoint at, int operand, List<Context> runs) {
    public enum Kind {
        /** One of its fields or array elements is read. */
        READ,
        /** One of its fields or array elements is written. */
        WRITE,
        /** It is the receiver or an argument of a call that is followed. */
        ENTER,
        /** It is the receiver or an argument of a call that is not followed. */
        CALL,
        /** It is given to a sink, or to a modelled local callback. */
        HAND_OFF,
        /** It is put into a field or an array. */
        STORE,
        /** A dependency keeps it in a field or a lambda, on the worker, where that is not followed. */
        LOST,
        /** It is returned to a caller that is out of sight. */
        RETURN,
        /** It is compared with null. */
        TEST,
        /** It is turned into text, thrown, locked or compared. */
        OTHER
    }

    public Context context() {
        return at.context();
    }

    public Instruction instruction() {
        return at.instruction();
    }

    public boolean isOnReceiver() {
        return operand == 0 && at.instruction().hasReceiver();
    }

    /** Where the value of a read comes into the user's code: at the call, if it is a getter that reads. */
    public ProgramPoint pastAccessor() {
        ProgramPoint call = at.caller();
        return call != null
                        && context().entry == Context.Entry.CALL
                        && context().body.isAccessor()
                ? call
                : at;
    }
}
