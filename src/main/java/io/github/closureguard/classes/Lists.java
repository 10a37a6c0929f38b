package io.github.closureguard.classes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** For maps of lists. A lambda for {@code computeIfAbsent} at each use would have to be linked on every run. */
public final class Lists {
    private Lists() {}

    /** The list under this key, which is added if there is none. */
    public static <K, V> List<V> in(Map<K, List<V>> lists, K key) {
        List<V> list = lists.get(key);
        if (list == null) {
            list = new ArrayList<>(2);
            lists.put(key, list);
        }
        return list;
    }
}
