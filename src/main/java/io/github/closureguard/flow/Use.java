package io.github.closureguard.flow;

import java.util.List;

/**
 * Something that is done with an object.
 *
 * @param operand the object's position among the instruction's operands
 * @param runs the frames in which the object's own code runs because of this use
 */
public record Use(Kind kind, Moment at, int operand, List<Frame> runs) {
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
        /** It is returned to a caller that is out of sight. */
        RETURN,
        /** It is compared with null. */
        TEST,
        /** It is turned into text, thrown, locked or compared. */
        OTHER
    }

    public Frame frame() {
        return at.frame();
    }

    public Op op() {
        return at.op();
    }

    public boolean isOnReceiver() {
        return operand == 0 && at.op().hasReceiver();
    }
}
