package io.github.closureguard.models;

import java.util.List;
import java.util.Map;

/**
 * What a library method returns, or puts into its receiver.
 *
 * @param type for {@link Kind#INSTANCE}, the class of the result
 * @param slots the values for each slot; {@link #RESULT} and {@link #COPIES} are special
 */
public record Effect(Kind kind, String type, Map<String, List<Source>> slots) {
    public static final String RESULT = "result";
    /** The content of these containers is taken over, slot by slot. */
    public static final String COPIES = "copies";

    public static final String ELEMENT = "element";
    public static final String KEY = "key";
    public static final String VALUE = "value";

    public enum Kind {
        /** Returns an object that exists already. */
        RETURNS,
        /** Returns a new object, of which only the declared type is known. */
        DECLARED,
        /** Returns a new object of some serializable class. */
        SERIALIZABLE,
        /** Returns a new object of some class that is not serializable. */
        VIEW,
        INSTANCE,
        /** Changes the receiver, and perhaps adds to it. */
        CHANGES,
        /** Takes some of the content out of the receiver. */
        REMOVES,
        /** Empties the receiver. */
        CLEARS
    }

    /** Whether a slot holds what a container is for, and not a part of its machinery such as a comparator. */
    public static boolean isContent(String slot) {
        return slot.equals(ELEMENT) || slot.equals(KEY) || slot.equals(VALUE);
    }

    /** Whether the argument at this position, itself, goes into a slot or is the result. */
    public boolean takes(int position) {
        for (Map.Entry<String, List<Source>> slot : slots.entrySet()) {
            for (Source source : slot.getValue()) {
                boolean same =
                        source.argument() == position || (source.argument() == Source.EACH_ARGUMENT && position >= 0);
                if (same && source.steps().isEmpty() && !slot.getKey().equals(COPIES)) {
                    return true;
                }
            }
        }
        return false;
    }
}
