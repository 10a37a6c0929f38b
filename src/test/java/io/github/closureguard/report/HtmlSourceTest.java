package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Result;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The user's code and names on the page. */
class HtmlSourceTest extends InBrowser {
    @Test
    void theExcerptsHoldEachLineThatTheFindingBlames() {
        open("#view=findings", Compiled.underTwoCallers(folder));

        assertThat(browser.texts(".source .place .text"))
                .singleElement()
                .asString()
                .contains("out.writeObject");
        assertThat(browser.texts(".source .cited .text").stream().map(String::strip))
                .contains("return price * rate;", "final Thread audit = new Thread();");
        assertThat(browser.texts(".source .gap")).hasSize(1);
        assertThat(browser.texts(".excerpts h2")).startsWith("Model.java", "Audited.java");
        assertThat(pageScrollsSideways()).isFalse();
    }

    @Test
    void showsTheDiffOfFixOrWhyThereIsNoneAndEditsNothing() throws IOException {
        Result result = Compiled.partlyRepairable(folder);
        Path source = folder.resolve("src/Pricing.java");
        String before = Files.readString(source);

        open("#view=findings", result);
        browser.click(".entry:not([open]) summary", "");

        assertThat(browser.texts(".entry:first-child .diff h2")).containsExactly("What fix changes in Pricing.java");
        assertThat(browser.texts(".diff ins")).first().asString().matches(" *double \\w+ = .*rate;");
        assertThat(browser.texts(".diff [data-line='8']"))
                .singleElement()
                .asString()
                .endsWith("// <img src=x>");
        assertThat(browser.texts(".entry:last-child .refusal"))
                .containsExactly("fix leaves this alone: "
                        + ClosureGuard.planRepairs(result)
                                .repairs()
                                .getLast()
                                .refusal()
                                .replace("`", ""));
        assertThat(source).hasContent(before);
    }

    @Test
    void aDiffKeepsItsHunksApartAndItsLineNumbers() {
        open("", module("", List.of()));

        browser.evaluate(
                "document.body.append(...diffs(arguments[0]))", """
                --- a/shop/Stock.scala
                +++ b/shop/Stock.scala
                @@ -3,2 +3,2 @@
                 one
                --- count
                +++ count
                @@ -40 +40,2 @@
                +two
                 three
                \\ No newline at end of file""".lines().toList());

        assertThat(browser.evaluate(
                        "all('.diff .source div').map(e => [e.className, e.dataset.line, e.textContent].join())"))
                .isEqualTo(List.of(
                        "context,3,one",
                        "removed,4,-- count",
                        "added,,++ count",
                        "gap,,",
                        "added,,two",
                        "context,40,three"));
    }

    @Test
    void namesAndSourceStayText() throws IOException {
        Path source = Files.writeString(folder.resolve("Source.scala"), Drawn.HOSTILE);
        Result hostile = Drawn.result(
                Drawn.HOSTILE,
                location -> Optional.of(source),
                List.of(new Problem(Problem.Kind.UNREADABLE_INPUT, Drawn.HOSTILE, "broken")),
                List.of(Drawn.named(Drawn.HOSTILE)));
        open("", hostile, module("plain", List.of()));
        browser.click(".ranking .row", Drawn.HOSTILE);

        assertThat(browser.texts(".source .place .text, .source .label, .module, .headline"))
                .hasSize(4)
                .allMatch(text -> text.startsWith(Drawn.HOSTILE));
        assertThat(browser.texts("#remarks li"))
                .containsExactly(Drawn.HOSTILE + ": Cannot read " + Drawn.HOSTILE + " (broken)");
        assertThat(String.join("", browser.texts(".picture .field"))).contains(Drawn.HOSTILE);
        assertNoMarkupRan();
        browser.click(".links a", "Explain");
        assertThat(browser.texts(".entry[open] .headline")).containsExactly(Drawn.HOSTILE);
        assertNoMarkupRan();

        String encoded = URLEncoder.encode(Drawn.HOSTILE, StandardCharsets.UTF_8);
        browser.visit(browser.link() + "&class=" + encoded + "&rule=" + encoded + "&text=" + encoded);
        assertThat(browser.texts("#class")).singleElement().asString().startsWith(Drawn.HOSTILE);
        assertNoMarkupRan();
    }

    private static void assertNoMarkupRan() {
        assertThat(browser.texts("img")).isEmpty();
        assertThat(browser.evaluate("document.title")).isEqualTo("closureguard report: 2 modules");
    }
}
