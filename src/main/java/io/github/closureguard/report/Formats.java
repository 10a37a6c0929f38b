package io.github.closureguard.report;

import io.github.closureguard.api.Format;
import io.github.closureguard.api.Result;
import java.io.IOException;
import java.io.Writer;

/** Picks the writer of a format. Only the one that is picked gets loaded. */
public final class Formats {
    private Formats() {}

    public static void write(Result result, Format format, Writer out) throws IOException {
        switch (format) {
            case TEXT -> TextReport.write(TextReport.lines(result), out);
            case SARIF -> SarifReport.write(result, out);
            case EXPLAIN -> ExplainText.write(result, Spelling.SHORT, out);
            case EXPLAIN_VERBOSE -> ExplainText.write(result, Spelling.FULL, out);
            case HEAVIEST -> HeaviestText.write(result, out);
            case DOT -> DotGraph.write(result, out);
            case HTML -> HtmlReport.write(result, out);
        }
    }
}
