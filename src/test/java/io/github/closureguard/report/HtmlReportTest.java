package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Format;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
    @Test
    void loadsNothing() throws IOException {
        assertThat(Drawn.write(Format.HTML, Drawn.pricing()))
                .contains("default-src 'none'")
                .doesNotContain(" src=", " href=", "@import", "url(", "@@");
    }

    @Test
    void namesAddNoMarkup() throws IOException {
        String plain = Drawn.write(Format.HTML, Drawn.named("plain"));
        String hostile = Drawn.write(Format.HTML, Drawn.named(Drawn.HOSTILE));

        assertThat(hostile).contains("\\u003C/script>");
        assertThat(hostile.split("<", -1)).hasSameSizeAs(plain.split("<", -1));
    }

    @Test
    void aSourceFileSavedOnWindowsGivesTheSamePage(@TempDir Path folder) throws IOException {
        String clean = pageFor(Files.writeString(folder.resolve("clean"), "one\ntwo\nthree\nfour\nfive\nsix\n"), 2);
        String windows = pageFor(
                Files.writeString(folder.resolve("windows"), "\uFEFFone\r\ntwo\r\nthree\r\nfour\r\nfive\r\nsix"), 2);

        assertThat(windows).isEqualTo(clean).contains("\"one\"", "\"five\"").doesNotContain("\"six\"");
    }

    @Test
    void aLinePastTheEndOfItsFileGetsNoExcerpt(@TempDir Path folder) throws IOException {
        assertThat(pageFor(Files.writeString(folder.resolve("short"), "one\n"), 3))
                .contains("\"excerpts\":[]")
                .doesNotContain("\"one\"");
    }

    private static String pageFor(Path source, int line) throws IOException {
        return Drawn.write(
                Format.HTML,
                Drawn.result(
                        location -> Optional.of(source),
                        List.of(),
                        List.of(Drawn.pricing(line, Rule.LOST_STATE, Severity.ERROR))));
    }
}
