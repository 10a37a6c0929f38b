package io.github.closureguard.api;

/**
 * What an object adds to a Java serialization stream, with all that is first reached through it.
 *
 * @param atLeast a lower bound in bytes
 * @param why what makes it bulky or open-ended, such as "holds the result of `collect` at line 12"; else empty
 */
public record Size(long atLeast, Growth growth, String why) implements Comparable<Size> {
    /** For what is not written, or was not weighed. */
    public static final Size NONE = new Size(0, Growth.UNKNOWN, "");

    private static final String[] UNITS = {"KB", "MB", "GB", "TB", "PB", "EB"};

    public enum Growth {
        /** All of it was seen, so the bound is close to the true size. */
        BOUNDED,
        /** A part of it tells nothing about its size, such as an untraced string or a library's own serial form. */
        UNKNOWN,
        /** It holds a collection or an array whose length the class files do not show. */
        OPEN_ENDED,
        /** It reaches {@link Request#maxUnreadBytes}, is filled from data, or has a type that a model calls bulky. */
        BULKY
    }

    /** The lighter comes first: by growth where that is open-ended or bulky, and then by bytes. */
    @Override
    public int compareTo(Size other) {
        int byGrowth = grows() || other.grows() ? growth.compareTo(other.growth) : 0;
        return byGrowth != 0 ? byGrowth : Long.compare(atLeast, other.atLeast);
    }

    /** Whether it is open-ended or bulky. */
    public boolean grows() {
        return growth == Growth.OPEN_ENDED || growth == Growth.BULKY;
    }

    /** Such as "640 bytes" or "1.0 MB", in powers of 1000. It rounds down, so that a bound stays one. */
    public static String format(long bytes) {
        if (bytes < 1000) {
            return bytes + (bytes == 1 ? " byte" : " bytes");
        }
        long tenths = bytes / 100;
        int unit = 0;
        for (; tenths >= 10_000; unit++) {
            tenths /= 1000;
        }
        return tenths / 10 + "." + tenths % 10 + " " + UNITS[unit];
    }
}
