package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the page in headless Chromium, which must be on the PATH. */
@Tag("wide")
class HtmlBrowserTest {
    private static final String USER = """
            <script>{
            const all = selector => [...document.querySelectorAll(selector)];
            const seen = [];
            const see = value => seen.push(value);
            const count = selector => see(all(selector).length);
            const set = (name, value) => {
              const form = document.forms[0];
              form.elements[name].value = value;
              form.dispatchEvent(new Event("input"));
            };
            try { %s } catch (failure) { see(failure); }
            document.body.dataset.seen = encodeURIComponent(seen.join("\\n"));
            }</script>
            """;

    @TempDir
    Path folder;

    @Test
    void filtersByRuleSeverityAndText() throws IOException {
        Result result = result(List.of(
                Drawn.pricing(10, Rule.LOST_STATE, Severity.WARNING),
                Drawn.pricing(20, Rule.LOST_STATE, Severity.ERROR),
                Drawn.pricing(30, Rule.LOST_UPDATE, Severity.ERROR),
                new Drawn().closure(40)));

        assertThat(use(result, """
                        const list = () => see(all(".position").map(e => e.textContent.split(":")[1]).join());
                        list();
                        set("rule", "lost-state"); list();
                        set("standing", "warning"); list();
                        set("rule", ""); set("standing", ""); set("text", " connection SCALA:30"); list();
                        set("text", "no such thing"); see(all(".empty")[0].textContent);
                        set("text", ""); set("view", "closures"); list();
                        """))
                .containsExactly("20,30,10", "20,10", "10", "30", "Nothing matches the filters.", "10,20,30,40");
    }

    @Test
    void tellsThePathUnreadFieldsAndCleanedOnesApartWithoutColour() throws IOException {
        List<String> looks = use(result(List.of(Drawn.pricing())), """
                for (const name of ["rate", "this", "tags", "socket", "cache"]) {
                  const group = all(".picture g").find(g => g.querySelector(".field").textContent.startsWith(name));
                  const line = getComputedStyle(group.querySelector("path"));
                  const label = getComputedStyle(group.querySelector(".field"));
                  see([line.strokeWidth, line.strokeDasharray, label.textDecorationLine].join());
                }
                """);

        assertThat(looks).hasSize(5).doesNotHaveDuplicates();
    }

    @Test
    void showsAPageOfALongListAndDrawsOnlyWhatIsOpened() throws IOException {
        List<ClosureReport> many = IntStream.rangeClosed(1, 3000)
                .mapToObj(line -> Drawn.pricing(line, Rule.LOST_STATE, Severity.ERROR))
                .toList();

        assertThat(use(result(many), """
                        count(".entry"); count(".picture");
                        all("#more")[0].click(); count(".entry");
                        all(".entry")[150].dispatchEvent(new Event("toggle")); count(".picture");
                        set("text", "scala:2999"); count(".entry");
                        """)).containsExactly("100", "1", "200", "2", "1");
    }

    @Test
    void aFoldedObjectOpensOnAClickAndNoBoxesOverlap() throws IOException {
        Drawn drawn = new Drawn();
        int holder = drawn.add(0, "holder", "a.Holder");
        IntStream.range(0, 30).forEach(i -> drawn.add(holder, "field" + i, "int"));

        assertThat(use(result(List.of(drawn.closure(1))), """
                        see(all("[role=button]")[0].textContent);
                        all("[role=button]")[0].dispatchEvent(new Event("click"));
                        count(".picture rect");
                        const boxes = all(".picture rect").map(rect => rect.getBoundingClientRect());
                        see(boxes.some(a => boxes.some(b =>
                          a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)));
                        """)).containsExactly("+ 21 more", "32", "false");
    }

    @Test
    void namesAndSourceStayText() throws IOException {
        Path source = Files.writeString(folder.resolve("Source.scala"), Drawn.HOSTILE);
        Result result = Drawn.result(
                location -> Optional.of(source),
                List.of(new Problem(Problem.Kind.UNREADABLE_INPUT, Drawn.HOSTILE, "broken")),
                List.of(Drawn.named(Drawn.HOSTILE)));

        assertThat(use(result, """
                        see(all(".source .here")[0].textContent); see(all("#remarks li")[0].textContent);
                        see(all(".picture .field")[1].textContent.slice(0, 9)); count("img");
                        set("view", "closures"); count("img"); see(document.title);
                        """))
                .containsExactly(
                        Drawn.HOSTILE,
                        "Cannot read " + Drawn.HOSTILE + " (broken)",
                        Drawn.HOSTILE.substring(0, 9),
                        "0",
                        "0",
                        "closureguard report");
    }

    private static Result result(List<ClosureReport> closures) {
        return Drawn.result(Drawn.NO_SOURCES, List.of(), closures);
    }

    /** Runs a script after the page's own, and returns what it saw. */
    private List<String> use(Result result, String script) throws IOException {
        Path page = Files.writeString(
                folder.resolve("report.html"), Drawn.write(Format.HTML, result) + USER.replace("%s", script));
        List<String> command = new ArrayList<>(List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                page.toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        Matcher seen = Pattern.compile("data-seen=\"([^\"]*)\"").matcher(Viewer.render(command, folder));
        assertThat(seen.find()).as("the script ran").isTrue();
        return URLDecoder.decode(seen.group(1), StandardCharsets.UTF_8).lines().toList();
    }
}
