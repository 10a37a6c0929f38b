package io.github.closureguard.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.api.Result;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.List;

/** One page that holds all it needs. Its script builds the content from {@link HtmlData}, never from markup. */
final class HtmlReport {
    private HtmlReport() {}

    static void write(List<Result> results, Writer out) throws IOException {
        String[] pieces = resource("page.html").split("@@", -1);
        for (int i = 0; i < pieces.length; i++) {
            String piece = pieces[i];
            if (i % 2 == 0) {
                out.write(piece);
            } else if (piece.equals("data")) {
                HtmlData.write(results, out);
            } else {
                out.write(resource(piece));
            }
        }
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = HtmlReport.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new FileNotFoundException(name + " is missing from closureguard " + Product.version());
            }
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
