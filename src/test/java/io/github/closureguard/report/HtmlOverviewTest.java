package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Size;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The first view, and several modules on one page. */
class HtmlOverviewTest extends InBrowser {
    @Test
    void opensWithWhatHasTheMostFindingsAndBytes() {
        openThreeModules();

        assertThat(browser.texts("#outcome")).containsExactly("The closure check failed in 1 of 3 modules");
        assertThat(browser.texts(".tile b")).containsExactly("2", "2", "4", "2.0 MB", "0");
        assertThat(ranking(1)).containsExactly("billing", "3", "search", "1");
        assertThat(ranking(2)).containsExactly("search", "2.0 MB", "billing", "1.9 KB");
        assertThat(ranking(3)).containsExactly("lost-state", "3", "lost-update", "1");
        assertThat(ranking(4)).containsExactly("lost-update", "2.0 MB", "lost-state", "1.9 KB");
        assertThat(ranking(5)).containsExactly("Invoice", "2", "Tax", "1", "Index", "1");
        assertThat(ranking(6)).containsExactly("Index", "2.0 MB", "Invoice", "1.2 KB", "Tax", "799 bytes");
        assertThat(browser.texts(".outcomes .badge")).containsExactly("passed", "failed", "passed");
        assertThat(pageScrollsSideways()).isFalse();
    }

    @Test
    void aRowLeadsByKeyboardToWhatItCounts() {
        openThreeModules();
        for (int i = 0; i < 30 && !browser.focused().startsWith("Invoice"); i++) {
            browser.press(Keys.TAB);
        }

        browser.press(Keys.ENTER, Keys.TAB);

        assertThat(browser.texts(".position")).containsExactly("Invoice.scala:1", "Invoice.scala:2");
        assertThat(browser.focused()).contains("Invoice.scala:1");
        browser.click("#class", "shop.Invoice");
        assertThat(browser.texts(".module")).containsExactly("billing", "billing", "search", "billing");
        browser.choose("module", "search");
        assertThat(browser.texts(".position")).containsExactly("Index.scala:1");
        assertThat(pageScrollsSideways()).isFalse();
    }

    @Test
    void bytesAreWrittenAsInTheLog() {
        open("", module("", List.of()));

        for (long bytes : new long[] {0, 1, 999, 1000, 1099, 999_999, 1_000_000, 2_349_999_999L, 7_100_000_000_000L}) {
            assertThat(browser.evaluate("bytesText(arguments[0])", bytes)).isEqualTo(Size.format(bytes));
        }
    }

    @Test
    void filesOfOneNameAreToldApartByTheirFolders() {
        open(
                "#view=findings",
                module(
                        "",
                        List.of(
                                closure("org.ml.cluster.KMeans", 1, Rule.LOST_STATE, Severity.ERROR, 0),
                                closure("org.mllib.cluster.KMeans", 1, Rule.LOST_STATE, Severity.ERROR, 0),
                                closure("KMeans", 1, Rule.LOST_STATE, Severity.ERROR, 0),
                                closure("org.ml.cluster.Topics", 1, Rule.LOST_STATE, Severity.ERROR, 0))));

        assertThat(browser.texts(".position"))
                .containsExactly(
                        "ml/cluster/KMeans.scala:1",
                        "mllib/cluster/KMeans.scala:1",
                        "KMeans.scala:1",
                        "Topics.scala:1");
    }

    private void openThreeModules() {
        open(
                "",
                module("search", List.of(closure("shop.Index", 1, Rule.LOST_UPDATE, Severity.WARNING, 2_000_000))),
                module(
                        "billing",
                        List.of(
                                closure("shop.Invoice", 1, Rule.LOST_STATE, Severity.ERROR, 600),
                                closure("shop.Invoice", 2, Rule.LOST_STATE, Severity.WARNING, 600),
                                closure("shop.Tax", 1, Rule.LOST_STATE, Severity.ERROR, 799))),
                module("api", List.of()));
    }

    private static ClosureReport closure(String className, int line, Rule rule, Severity severity, long bytes) {
        String path = className.replace('.', '/');
        return Drawn.pricing(
                new Location(path + ".scala", line, className, "run", path + ".class"), rule, severity, bytes);
    }

    /** Each row's name and figure. */
    private static List<String> ranking(int place) {
        return browser.texts(".ranking:nth-child(" + place + ") .row b");
    }
}
