package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Filters, addresses and history. */
class HtmlNavigationTest extends InBrowser {
    private static final String OPEN_ENTRY_TOP = "all('.entry[open]').at(-1).getBoundingClientRect().top";

    @Test
    void filtersByRuleSeverityAndText() {
        open(
                "#view=findings",
                module(
                        "",
                        List.of(
                                Drawn.pricing(10, Rule.LOST_STATE, Severity.WARNING),
                                Drawn.pricing(20, Rule.LOST_STATE, Severity.ERROR),
                                Drawn.pricing(30, Rule.LOST_UPDATE, Severity.ERROR),
                                new Drawn().closure(40))));
        assertThat(lines()).containsExactly(20, 30, 10);
        browser.choose("rule", "lost-state");
        assertThat(lines()).containsExactly(20, 10);
        browser.choose("severity", "warning");
        assertThat(lines()).containsExactly(10);

        browser.click("nav a", "Overview");
        browser.click("nav a", "Closures");
        browser.choose("order", "By file");
        assertThat(lines()).containsExactly(10, 20, 30, 40);
        browser.find("input").sendKeys(" pricing SCALA:30");
        assertThat(lines()).containsExactly(30);
        browser.click("nav a", "Findings");
        assertThat(lines()).containsExactly(30);
        browser.find("input").sendKeys("0");
        assertThat(browser.texts(".empty")).containsExactly("Nothing matches the filters.");
    }

    @Test
    void showsAPageOfALongListAndDrawsOnlyWhatIsOpened() {
        open("#view=findings", many(3000));
        assertThat(lines()).hasSize(100);
        assertThat(browser.texts(".picture")).hasSize(1);

        browser.click("#more", "");
        assertThat(lines()).hasSize(200);
        assertThat(browser.focused()).contains("scala:101");
        browser.press(Keys.ENTER);
        assertThat(browser.texts(".picture")).hasSize(2);
    }

    @Test
    void aLinkOpensItsFindingUnderTheSameFiltersEvenPastTheFirstPage() {
        open("#view=findings", many(600));
        browser.choose("rule", "lost-update");
        browser.click("#more", "");
        browser.click("summary", "scala:300");

        browser.visit(browser.link());

        assertThat(browser.link()).endsWith("#view=findings&rule=lost-update&at=shop/Pricing.scala:300:lost-update");
        assertThat(browser.texts(".entry[open] .position")).containsExactly("Pricing.scala:300");
        assertThat(browser.number(OPEN_ENTRY_TOP)).isBetween(browser.number("box('#filters').bottom"), 150);
        assertThat(browser.focused()).contains("scala:300");
        assertThat(value("rule")).isEqualTo("lost-update");
    }

    @Test
    void reloadAndBackReturnToThePlaceWithTheControlsInStep() {
        open("#view=findings", many(600));
        browser.find("input").sendKeys("pricing");
        browser.choose("rule", "lost-update");
        browser.click("#more", "");
        browser.click("summary", "scala:300");
        int top = browser.number(OPEN_ENTRY_TOP);
        Runnable isInPlace = () -> {
            assertThat(browser.texts(".entry[open] .position")).containsExactly("Pricing.scala:2", "Pricing.scala:300");
            assertThat(browser.number(OPEN_ENTRY_TOP)).isCloseTo(top, within(1));
            assertThat(List.of(value("text"), value("rule"))).containsExactly("pricing", "lost-update");
            assertThat(browser.texts("#matches")).containsExactly("300 of 600");
        };

        browser.reload();
        isInPlace.run();
        browser.choose("rule", "lost-state");
        browser.back();
        isInPlace.run();
        browser.evaluate("all('.links a').at(-1).click()");
        browser.settle();
        assertThat(browser.texts("nav [aria-current]")).containsExactly("Closures 600");
        assertThat(browser.texts(".entry[open] .position")).containsExactly("Pricing.scala:300");
        browser.back();
        isInPlace.run();

        browser.back();
        assertThat(List.of(value("text"), value("rule"))).containsExactly("pricing", "");
        browser.back();
        assertThat(value("text")).isEmpty();
        assertThat(browser.texts("#matches")).containsExactly("600 of 600");
    }

    @Test
    void filteringStartsAtTheTop() {
        open("#view=findings", many(600));
        browser.evaluate("scrollTo(0, 3000)");

        browser.choose("rule", "lost-update");

        assertThat(browser.number("scrollY")).isZero();
    }

    @Test
    void aLinkFromAnotherReportSaysWhatIsMissing() {
        open("#view=findings&at=shop/Gone.scala:3:lost-state", many(2));
        assertThat(browser.find("#notice").isDisplayed()).isTrue();
        assertThat(lines()).containsExactly(1, 2);

        open("#view=findings&module=gone&order=constructor", many(2));
        assertThat(browser.find("select[name=module]").isDisplayed()).isTrue();
        assertThat(List.of(value("module"), value("order"))).containsExactly("gone", "");
        assertThat(lines()).isEmpty();

        open("#view=constructor&%", many(2));
        assertThat(browser.find("#overview").isDisplayed()).isTrue();
    }

    /** The odd lines have one rule, and the even ones another. */
    private static Result many(int findings) {
        return module(
                "",
                IntStream.rangeClosed(1, findings)
                        .mapToObj(line ->
                                Drawn.pricing(line, line % 2 == 0 ? Rule.LOST_UPDATE : Rule.LOST_STATE, Severity.ERROR))
                        .toList());
    }

    private static String value(String control) {
        return browser.find("[name=" + control + "]").getDomProperty("value");
    }

    private static List<Integer> lines() {
        return browser.texts(".position").stream()
                .map(position -> Integer.valueOf(position.substring(position.indexOf(':') + 1)))
                .toList();
    }
}
