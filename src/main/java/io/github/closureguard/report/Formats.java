package io.github.closureguard.report;

import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Result;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Picks the writer of a format. Only the one that is picked gets loaded. */
public final class Formats {
    private Formats() {}

    /** A report on one module, which may be uploaded beside those of others. */
    public static void write(Result result, Format format, Writer out) throws IOException {
        write(List.of(result), result.request().module(), format, out);
    }

    /** A report on a whole build. It does not take a module's name, even while the build has only one. */
    public static void write(List<Result> results, Format format, Writer out) throws IOException {
        if (results.isEmpty()) {
            throw new InvalidInputException("No module was checked, so there is nothing to report");
        }
        write(results, "", format, out);
    }

    private static void write(List<Result> results, String name, Format format, Writer out) throws IOException {
        switch (format) {
            case TEXT -> TextReport.write(TextReport.lines(only(results, format)), out);
            case SARIF -> SarifReport.write(results, name, out);
            case GITLAB -> GitLabReport.write(results, out);
            case EXPLAIN -> ExplainText.write(only(results, format), Spelling.SHORT, out);
            case EXPLAIN_VERBOSE -> ExplainText.write(only(results, format), Spelling.FULL, out);
            case HEAVIEST -> HeaviestText.write(only(results, format), out);
            case DOT -> DotGraph.write(only(results, format), out);
            case HTML -> HtmlReport.write(results, out);
        }
    }

    private static Result only(List<Result> results, Format format) {
        if (results.size() > 1) {
            throw new InvalidInputException(
                    "The format " + format + " shows one module. For several, use HTML, SARIF or GITLAB");
        }
        return results.getFirst();
    }
}
