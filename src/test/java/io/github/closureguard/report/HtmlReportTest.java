package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Format;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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

    @Test
    void withoutTheSourceParsersThePageLacksOnlyTheDiff(@TempDir Path folder) throws Exception {
        assertThat(pageForClassesIn(folder)).contains("\"diff\":[");
        List<URL> rest = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!entry.contains("javaparser")) {
                rest.add(Path.of(entry).toUri().toURL());
            }
        }

        try (URLClassLoader loader =
                new URLClassLoader(rest.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Method page = loader.loadClass(getClass().getName()).getDeclaredMethod("pageForClassesIn", Path.class);
            page.setAccessible(true);
            assertThat((String) page.invoke(null, folder.resolve("again")))
                    .contains("the source parsers were not on the class path", "price * rate")
                    .doesNotContain("\"diff\":[");
        }
    }

    static String pageForClassesIn(Path folder) throws IOException {
        return Drawn.write(Format.HTML, Compiled.partlyRepairable(folder));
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
