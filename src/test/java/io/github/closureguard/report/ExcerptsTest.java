package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExcerptsTest {
    @TempDir
    Path folder;

    @Test
    void quotesTheLinesThatOnlyTheMessageNamesInTheFileThatItNames() throws IOException {
        assertThat(quoted("is read at line 60, and set at line 80 of Store.scala."))
                .containsExactly(
                        "shop/Job.scala: 7 8 9 [10] 11 12 13 59 [60] 61", "base/Store.scala: 19 [20] 21 79 [80] 81");
    }

    @Test
    void quotesNothingForAFileThatIsNotOnThePathOrALinePastTheEnd() throws IOException {
        assertThat(quoted("is set at line 40 of Job.scala, line 50 of Other.scala and line 101"))
                .containsExactly("shop/Job.scala: 7 8 9 [10] 11 12 13", "base/Store.scala: 19 [20] 21");
    }

    @Test
    void fillsAShortGap() throws IOException {
        assertThat(quoted("is read at line 17")).startsWith("shop/Job.scala: 7 8 9 [10] 11 12 13 14 15 16 [17] 18");
    }

    /** The numbers of the quoted lines, with the marked ones in brackets. */
    private List<String> quoted(String message) throws IOException {
        Path source = Files.writeString(folder.resolve("source"), "code\n".repeat(100));
        Location at = at("shop/Job.scala", 10);
        List<Step> path = List.of(new Step("rows", "List", "", at("base/Store.scala", 20), List.of()));
        Finding finding = new Finding(Rule.LOST_UPDATE, Severity.ERROR, at, message, "", "", path, "", null, "", false);
        return new Excerpts(_ -> Optional.of(source))
                .around(at, Citations.of(finding)).stream()
                        .map(excerpt -> excerpt.file() + ": "
                                + String.join(
                                        " ",
                                        excerpt.lines().stream()
                                                .map(ExcerptsTest::number)
                                                .toList()))
                        .toList();
    }

    private static String number(Excerpts.Line line) {
        return line.role() == Excerpts.Role.CONTEXT ? String.valueOf(line.number()) : "[" + line.number() + "]";
    }

    private static Location at(String file, int line) {
        return new Location(file, line, "", "", "");
    }
}
