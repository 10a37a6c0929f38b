package io.github.closureguard.models;

import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
     * @param elements whether only its elements are written
     */
    public record Shipped(int position, boolean elements, Sink sink) {}

    final Map<Integer, Shipped> shipped = new TreeMap<>();
    final Set<Integer> classified = new HashSet<>();
    final Set<Keyword> keywords = EnumSet.noneOf(Keyword.class);

    @Nullable
    Effect result;

    @Nullable
    Effect change;

    @Nullable
    Engine driverOnlyIn;

    @Nullable
    OptionRole optionRole;

    public @Nullable OptionRole optionRole() {
        return optionRole;
    }

    public Collection<Shipped> shipped() {
        return shipped.values();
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

    /** What it does to its receiver, if anything. */
    public @Nullable Effect change() {
        return change;
    }

    /** The engine on whose workers it fails, if any. */
    public @Nullable Engine driverOnlyIn() {
        return driverOnlyIn;
    }
}
