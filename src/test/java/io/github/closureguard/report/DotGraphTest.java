package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DotGraphTest {
    @Test
    void tellsReferencesApartByWordAndByLine() throws IOException {
        assertThat(Drawn.write(Format.DOT, Drawn.pricing()))
                .contains(
                        "[label=\"this\\nread\", color=red3, fontcolor=red3, penwidth=3]",
                        "[label=\"tags\\nunread\", style=dashed]",
                        "[label=\"socket\\nunread, nulled by the cleaner\", style=dotted, arrowhead=tee]",
                        "[label=\"java.sql.Connection\\nNOT serializable\", shape=octagon");
    }

    @Test
    void aCycleLeadsBackToItsObject() throws IOException {
        assertThat(Drawn.write(Format.DOT, Drawn.pricing()))
                .containsOnlyOnce("[label=\"shop.Pricing\\n")
                .contains("c0_1 [label=\"shop.Pricing\\n", "-> c0_1 [label=\"owner");
    }

    @Test
    void noNameEscapesItsQuotes() throws IOException {
        String dot = Drawn.write(Format.DOT, Drawn.named(Drawn.HOSTILE + "\n\\"));

        assertThat(dot).contains("a<b>\\\"c\\\\N&amp;lt;</script>");
        assertThat(dot.replaceAll("\"(?:[^\"\\\\\n]|\\\\.)*\"", "")).doesNotContain("<", "\"", "\\", "script");
    }

    @Test
    @Tag("wide")
    void graphvizDrawsNamesAsTheyAre(@TempDir Path folder) throws IOException {
        Path dot = Files.writeString(
                folder.resolve("graph.dot"), Drawn.write(Format.DOT, Drawn.pricing(), Drawn.named(Drawn.HOSTILE)));

        String svg = Viewer.render(List.of("dot", "-Tsvg", dot.toString()), folder);

        assertThat(svg)
                .contains(">java.sql.Connection</text>", ">a&lt;b&gt;&quot;c\\N&amp;lt;&lt;/script&gt;")
                .doesNotContain("<img");
    }
}
