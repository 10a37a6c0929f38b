package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Size;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The picture of what a closure ships. */
class HtmlGraphTest extends InBrowser {
    private static final String LONG_NAME = "theBroadcastOfAllCoefficientsAndTheirStandardDeviationsByFeatureIndex";
    private static final String LONG_TYPE = "模型".repeat(30);

    @Test
    void eachFindingDrawsTheGraphOfItsOwnCaller() {
        open("#view=findings", Compiled.underTwoCallers(folder));
        browser.click(".entry:not([open]) summary", "");

        assertThat(browser.texts(".headline"))
                .satisfiesExactly(
                        first -> assertThat(first).contains("Thread"),
                        second -> assertThat(second).contains("Socket"));
        assertThat(browser.texts(".entry:first-child .picture .FAILING .field"))
                .containsExactly("this: Audited", "audit: Thread");
        assertThat(browser.texts(".entry:last-child .picture .FAILING .field"))
                .containsExactly("this: Remote", "socket: Socket");
    }

    @Test
    void tellsThePathUnreadFieldsAndCleanedOnesApartWithoutColour() {
        open("#view=findings", module("", List.of(Drawn.pricing())));

        assertThat((List<?>) browser.evaluate("""
                        ["rate", "this", "tags", "socket", "cache"].map(name => {
                          const group = all(".picture svg > g").find(g => g.textContent.startsWith(name));
                          const line = getComputedStyle(group.querySelector("path"));
                          const label = getComputedStyle(group.querySelector(".field"));
                          return [line.strokeWidth, line.strokeDasharray, label.textDecorationLine].join();
                        })""")).hasSize(5).doesNotHaveDuplicates();
    }

    @Test
    void tabPassesEverySwitchAndKeysFoldAndUnfold() {
        openLargeGraph();
        List<String> switches = browser.texts(".picture [role=button]");
        browser.evaluate("all('.picture')[0].focus()");

        List<String> stops = new ArrayList<>();
        for (int i = 0; i < switches.size(); i++) {
            browser.press(Keys.TAB);
            stops.add(browser.focused());
        }
        assertThat(stops).hasSize(3).isEqualTo(switches);

        int boxes = boxes();
        browser.press(Keys.ENTER);
        assertThat(boxes()).isGreaterThan(boxes);
        assertThat(browser.focused()).contains("fold");
        browser.press(Keys.SPACE);
        assertThat(boxes()).isEqualTo(boxes);
        browser.press(Keys.TAB);
        assertThat(browser.focused()).isEqualTo("Link to this closure");
    }

    @Test
    void theHeavyFieldIsNotFoldedAway() {
        openLargeGraph();

        assertThat(browser.texts(".picture .field")).contains("cache: Cache", "table: double[]");
        assertThat(browser.texts(".picture .field")).doesNotContain("field39: int");
    }

    @Test
    void anUnfoldedGraphStaysInItsFrameAndCanBeFittedAndFoldedAgain() {
        openLargeGraph();
        int folded = boxes();

        browser.click("button", "Unfold all");
        assertThat(browser.texts(".picture .field"))
                .filteredOn("field39: int"::equals)
                .hasSize(3);
        assertThat(browser.holds("box('.picture').height < innerHeight")).isTrue();
        assertThat(pageScrollsSideways()).isFalse();
        assertThat(frameScrolls()).isTrue();

        browser.click("button", "Fit");
        assertThat(frameScrolls()).isFalse();
        browser.click("button", "Fold all");
        assertThat(boxes()).isEqualTo(folded);
    }

    @Test
    void labelsAreWholeAndInsideBoxesThatDoNotOverlap() {
        openLargeGraph();
        browser.click("button", "Unfold all");

        assertThat(String.join("", browser.texts(".picture .field"))).contains(LONG_NAME + ": " + LONG_TYPE);
        assertThat(browser.holds("""
                        all(".picture text").every(text => {
                          const [label, frame] = [text, text.parentNode.firstChild].map(e => e.getBoundingClientRect());
                          return label.left >= frame.left && label.right <= frame.right && label.bottom <= frame.bottom;
                        })""")).isTrue();
        assertThat(browser.holds("""
                        all(".picture rect").map(rect => rect.getBoundingClientRect()).some((a, _, boxes) => boxes.some(b =>
                          a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom))""")).isFalse();
    }

    /** Three objects of forty fields. The last field of the last holds what is heavy. */
    private void openLargeGraph() {
        Drawn drawn = new Drawn();
        drawn.add(0, LONG_NAME, LONG_TYPE);
        int holder = 0;
        for (int i = 0; i < 3; i++) {
            holder = drawn.add(0, "holder" + i, "a.Holder");
            for (int field = 0; field < 40; field++) {
                drawn.add(holder, "field" + field, "int");
            }
        }
        int cache = drawn.add(holder, "cache", "a.Cache");
        for (int heavy : new int[] {0, holder, cache, drawn.add(cache, "table", "double[]")}) {
            drawn.weigh(heavy, new Size(40_000, Size.Growth.BOUNDED, ""));
        }
        open("#view=closures", module("", List.of(drawn.closure(1))));
    }

    private static int boxes() {
        return browser.texts(".picture rect").size();
    }

    private static boolean frameScrolls() {
        return browser.holds(
                "all('.picture').some(e => e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth)");
    }
}
