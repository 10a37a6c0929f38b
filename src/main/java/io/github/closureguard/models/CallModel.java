package io.github.closureguard.models;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that the models say about one method, as called on one type. */
public final class CallModel {
    static final CallModel NONE = new CallModel();

    /** The position that stands for what an override returns. */
    public static final int RESULT = -2;

    /**
     * Something that the method serializes.
     *
     * @param position of the parameter, or {@link Source#RECEIVER} or {@link #RESULT}
     * @param step the {@link Source} step from there to what is written; empty if that is the operand itself
     */
    public record Shipped(int position, String step, Sink sink) {}

    final List<Shipped> shipped = new ArrayList<>(0);
    final Set<Integer> classified = new HashSet<>();
    final Set<Keyword> keywords = EnumSet.noneOf(Keyword.class);

    @Nullable
    Effect result;

    @Nullable
    Effect change;

    @Nullable
    Effect records;

    @Nullable
    Engine driverOnlyIn;

    @Nullable
    OptionRole optionRole;

    /** Takes the place of what an earlier statement said about this operand. With no sink, it is not serialized. */
    void classify(int position, String step, @Nullable Sink sink) {
        // Writing the records of a data set says nothing about the handle.
        if (step.isEmpty() || step.equals(Effect.ELEMENT)) {
            classified.add(position);
        }
        int place = 0;
        for (int i = shipped.size() - 1; i >= 0; i--) {
            Shipped earlier = shipped.get(i);
            if (earlier.position == position && (sink == null || earlier.step.equals(step))) {
                shipped.remove(i);
            } else if (earlier.position <= position) {
                place++;
            }
        }
        if (sink != null) {
            shipped.add(place, new Shipped(position, step, sink));
        }
    }

    public @Nullable OptionRole optionRole() {
        return optionRole;
    }

    public Collection<Shipped> shipped() {
        return shipped;
    }

    /** Whether a {@code sink} or {@code local} statement covers this position. */
    public boolean classifies(int position) {
        return classified.contains(position);
    }

    /** Whether no statement speaks of the method. */
    public boolean isEmpty() {
        return keywords.isEmpty();
    }

    public boolean is(Keyword keyword) {
        return keywords.contains(keyword);
    }

    /** What it returns, if that is modelled. */
    public @Nullable Effect result() {
        return result;
    }

    /** What the data set that it returns holds, if that is modelled. */
    public @Nullable Effect records() {
        return records;
    }

    /** What it does to its receiver, if anything. */
    public @Nullable Effect change() {
        return change;
    }

    /** The engine on whose workers it fails, if any. */
    public @Nullable Engine driverOnlyIn() {
        return driverOnlyIn;
    }
}
