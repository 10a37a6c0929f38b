package io.github.closureguard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;

/** Damages a file in one of the ways that disks, editors and merges do. The same seed gives the same damage. */
public final class Mutations {
    private static final byte[] PUNCTUATION = "{}[]\",:#*./\\ \n09-=@".getBytes(UTF_8);

    private Mutations() {}

    public static byte[] mutate(byte[] original, int seed) {
        // Random's first values hardly differ between neighbouring seeds.
        Random random = new Random(new Random(seed).nextLong());
        int at = random.nextInt(original.length);
        int end = Math.min(original.length, at + 1 + random.nextInt(24));
        return switch (random.nextInt(6)) {
            case 0 -> Arrays.copyOf(original, at);
            case 1 -> splice(original, at, end);
            case 2 -> splice(original, at, at, Arrays.copyOfRange(original, at, end));
            case 3 -> splice(original, at, at + 1, PUNCTUATION[random.nextInt(PUNCTUATION.length)]);
            case 4 -> splice(original, at, at + 1, (byte) (original[at] ^ (1 << random.nextInt(8))));
            default -> splice(original, at, at + 1, (byte) random.nextInt(256));
        };
    }

    private static byte[] splice(byte[] original, int from, int to, byte... replacement) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(original, 0, from);
        bytes.writeBytes(replacement);
        bytes.write(original, to, original.length - to);
        return bytes.toByteArray();
    }
}
