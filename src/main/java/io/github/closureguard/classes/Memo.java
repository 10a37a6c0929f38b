package io.github.closureguard.classes;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Remembers the answers of a function, which may ask other memos and may run twice for a key under threads.
 *
 * <p>As all memos call their functions from one place, the JIT compiler does not inline those into each hot look-up.
 * Doing that would keep it busy for most of a run.
 */
public final class Memo<K, V> {
    private final Map<K, V> answers = new ConcurrentHashMap<>(256);
    private final Function<K, V> function;

    public Memo(Function<K, V> function) {
        this.function = function;
    }

    /** The same object for each call with this key. */
    public V get(K key) {
        V answer = answers.get(key);
        return answer != null ? answer : compute(key);
    }

    private V compute(K key) {
        V answer = function.apply(key);
        V earlier = answers.putIfAbsent(key, answer);
        return earlier != null ? earlier : answer;
    }
}
