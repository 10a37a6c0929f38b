package io.github.closureguard.report;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.ClosureReport.Shipment;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Size;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The shipped closures, one on a line, the heaviest first. */
final class HeaviestText {
    private record Row(ClosureReport closure, Shipment shipment) {
        Size size() {
            return shipment.graph().size();
        }
    }

    private HeaviestText() {}

    static void write(Result result, Writer out) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (ClosureReport closure : result.closures()) {
            closure.shipments().stream()
                    .map(shipment -> new Row(closure, shipment))
                    .max(Comparator.comparing(Row::size))
                    .ifPresent(rows::add);
        }
        rows.sort(Comparator.comparing(Row::size).reversed());
        out.write(rows.isEmpty() ? ExplainText.whyEmpty(result.request()) + "\n" : " At least  Growth      Closure\n");
        for (Row row : rows) {
            Size size = row.size();
            String line = String.format(
                    "%9s  %-10s  %s  %s, to %s%s",
                    Size.format(size.atLeast()),
                    size.growth().name().toLowerCase(Locale.ROOT).replace('_', '-'),
                    Spelling.position(row.closure.location()),
                    row.closure.subject(),
                    row.shipment.sink(),
                    size.why().isEmpty() ? "" : "; it " + size.why());
            out.write(Words.printable(line) + "\n");
        }
    }
}
