package io.github.closureguard.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Names the entries of one report, so that a code host knows them again in the next. */
final class Fingerprints {
    private final Map<String, Integer> occurrences = new HashMap<>();

    /** The parts, and how often they have occurred so far. Give no part that holds a line. */
    String next(String... parts) {
        String key = String.join(" ", parts).replace('\n', ' ');
        int occurrence = occurrences.getOrDefault(key, 0) + 1;
        occurrences.put(key, occurrence);
        return key + ' ' + occurrence;
    }

    /** The same as a hash of fixed length. */
    String nextHashed(String... parts) {
        return UUID.nameUUIDFromBytes(next(parts).getBytes(UTF_8)).toString();
    }
}
