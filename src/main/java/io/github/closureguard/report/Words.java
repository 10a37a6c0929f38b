package io.github.closureguard.report;

import java.util.HexFormat;

/** Small pieces of wording that all reports use. */
public final class Words {
    private Words() {}

    /** The text with each character that could break a line, steer a terminal or reorder text spelled as an escape. */
    public static String printable(String text) {
        StringBuilder printable = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            if (isInvisible(point)) {
                printable.append("\\u").append(HexFormat.of().toHexDigits((char) point));
            } else {
                printable.appendCodePoint(point);
            }
            i += Character.charCount(point);
        }
        return printable.toString();
    }

    /** Such as "1 error" or "2 errors". */
    public static String count(int count, String noun) {
        return count(count, noun, noun + "s");
    }

    public static String count(int count, String singular, String plural) {
        return count + " " + (count == 1 ? singular : plural);
    }

    private static boolean isInvisible(int point) {
        return Character.isISOControl(point)
                || (point >= 0x2028 && point <= 0x202e) // line and paragraph separators, direction overrides
                || (point >= 0x2066 && point <= 0x2069) // direction isolates
                || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE); // half a pair
    }
}
