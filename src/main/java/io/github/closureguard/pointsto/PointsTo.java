package io.github.closureguard.pointsto;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an expression can be: its candidates, each with its doubts. It is empty only if no value can arrive. Where a
 * search gave up, it has a {@linkplain AbstractObject#isGap gap} among its candidates.
 */
public final class PointsTo extends AbstractList<AbstractObject> implements RandomAccess {
    public static final PointsTo NOTHING = new PointsTo();

    private final AbstractObject[] candidates;

    private PointsTo(AbstractObject... candidates) {
        this.candidates = candidates;
    }

    public static PointsTo of(AbstractObject candidate) {
        return new PointsTo(candidate);
    }

    @Override
    public AbstractObject get(int index) {
        return candidates[index];
    }

    @Override
    public int size() {
        return candidates.length;
    }

    /** An inherited iterator checks at each step that the list has not changed. */
    @Override
    public Iterator<AbstractObject> iterator() {
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < candidates.length;
            }

            @Override
            public AbstractObject next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return candidates[next++];
            }
        };
    }

    PointsTo doubted(Doubts doubts) {
        if (doubts.isEmpty()) {
            return this;
        }
        Join join = new Join();
        join.addAll(this, doubts);
        return join.result();
    }

    /** Each untraced object leads to more of them, so among many, one stands for all of its type. */
    PointsTo widened() {
        if (size() <= Join.SEARCHED_IN_TURN) {
            return this;
        }
        Set<List<Object>> types = new HashSet<>();
        List<AbstractObject> kept = new ArrayList<>(this);
        kept.removeIf(value -> value.kind == AbstractObject.Kind.UNTRACED
                && !types.add(Arrays.asList(value.type(), value.openIn, value.doubts.severity())));
        return kept.size() == size() ? this : new PointsTo(kept.toArray(NOTHING.candidates));
    }

    public boolean hasGap() {
        for (AbstractObject candidate : candidates) {
            if (candidate.isGap()) {
                return true;
            }
        }
        return false;
    }

    /** Whether the object, under any type and with any doubts, is a candidate. */
    public boolean has(AbstractObject object) {
        for (AbstractObject candidate : candidates) {
            if (candidate.identity == object.identity) {
                return true;
            }
        }
        return false;
    }

    /** Whether both have the same candidates with the same kinds of doubt. */
    boolean isSameAs(PointsTo other) {
        Map<AbstractObject, Doubts> mine = new HashMap<>();
        for (AbstractObject candidate : candidates) {
            mine.put(candidate.undoubted, candidate.doubts);
        }
        for (AbstractObject candidate : other) {
            Doubts doubts = mine.get(candidate.undoubted);
            if (doubts == null || !doubts.isWithin(candidate.doubts) || !candidate.doubts.isWithin(doubts)) {
                return false;
            }
        }
        return size() == other.size();
    }

    /** The union of answers. An object that arrives in two ways keeps the doubts of the surer way. */
    public static final class Join {
        private static final int SEARCHED_IN_TURN = 8;

        /** Most unions are of one answer, so its array is shared until something else is added. */
        private @Nullable PointsTo shared = NOTHING;

        private AbstractObject[] candidates = NOTHING.candidates;
        private int size;
        private @Nullable Map<AbstractObject, Integer> positions;

        public void add(AbstractObject candidate) {
            int position = positionOf(candidate.undoubted);
            if (position < 0) {
                put(size++, candidate);
            } else if (candidate.doubts.areFewerThan(candidates[position].doubts)) {
                put(position, candidate);
            }
        }

        private void put(int position, AbstractObject candidate) {
            if (position == candidates.length || shared != null) {
                shared = null;
                candidates = Arrays.copyOf(candidates, 2 * size - 1);
            }
            candidates[position] = candidate;
        }

        private int positionOf(AbstractObject object) {
            if (size <= SEARCHED_IN_TURN) {
                for (int i = 0; i < size; i++) {
                    if (candidates[i].undoubted == object) {
                        return i;
                    }
                }
                return -1;
            }
            positions = positions == null ? new HashMap<>() : positions;
            for (int i = positions.size(); i < size; i++) {
                positions.put(candidates[i].undoubted, i);
            }
            return positions.getOrDefault(object, -1);
        }

        public void addAll(List<AbstractObject> more) {
            addAll(more, Doubts.NONE);
        }

        /** Adds what is reached through something that has these doubts. */
        public void addAll(List<AbstractObject> more, Doubts doubts) {
            if (size == 0 && doubts.isEmpty() && more instanceof PointsTo first) {
                shared = first;
                candidates = first.candidates;
                size = candidates.length;
                return;
            }
            for (int i = 0; i < more.size(); i++) {
                add(more.get(i).doubted(doubts));
            }
        }

        public boolean isEmpty() {
            return size == 0;
        }

        /** The join must not be used afterwards. */
        public PointsTo result() {
            return shared != null
                    ? shared
                    : new PointsTo(size == candidates.length ? candidates : Arrays.copyOf(candidates, size));
        }
    }
}
