package io.github.closureguard.report;

import io.github.closureguard.api.Size;

/** Puts sizes into words. */
final class SizeText {
    /** Beside a field, a smaller bound is only clutter. */
    private static final int WORTH_A_MARK = 1000;

    private SizeText() {}

    /** Empty if it was not weighed. */
    static String of(Size size) {
        if (size.atLeast() == 0 && !size.grows()) {
            return "";
        }
        String bytes = "at least " + Size.format(size.atLeast());
        return switch (size.growth()) {
            case BOUNDED -> bytes + ", bounded";
            case UNKNOWN -> bytes;
            case OPEN_ENDED -> bytes + ", open-ended: it " + size.why();
            case BULKY -> bytes + ", bulky" + (size.why().isEmpty() ? "" : ": it " + size.why());
        };
    }

    /** The short form, for a line of a tree or a box of a graph. Empty for what is light. */
    static String mark(Size size) {
        String bytes = size.atLeast() < WORTH_A_MARK ? "" : Size.format(size.atLeast());
        if (!size.grows()) {
            return bytes;
        }
        return (bytes.isEmpty() ? "" : bytes + ", ") + growth(size);
    }

    /** For a size that grows. */
    static String growth(Size size) {
        return size.growth() == Size.Growth.BULKY ? "bulky" : "open-ended";
    }
}
