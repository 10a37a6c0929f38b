package io.github.closureguard.fix;

/** The characters of a text from {@code start} up to {@code end}. */
record Span(int start, int end) {
    static Span at(int offset) {
        return new Span(offset, offset);
    }

    boolean isEmpty() {
        return start == end;
    }

    /** An insertion at either end lies outside. */
    boolean contains(Span other) {
        return other.isEmpty() ? start < other.start && other.start < end : start <= other.start && other.end <= end;
    }
}
