package io.github.closureguard.report;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests of the HTML report, each run in a narrow and in a wide window. */
@Tag("wide")
@ParameterizedClass(name = "{0} pixels")
@ValueSource(ints = {1024, 1440})
abstract class InBrowser {
    @RegisterExtension
    static final Browser browser = new Browser();

    @Parameter
    int width;

    @TempDir
    Path folder;

    void open(String address, Result... results) {
        browser.open(folder, width, address, results);
    }

    static Result module(String name, List<ClosureReport> closures) {
        return Drawn.result(name, Drawn.NO_SOURCES, List.of(), closures);
    }

    static boolean pageScrollsSideways() {
        return browser.holds("document.documentElement.scrollWidth > document.documentElement.clientWidth");
    }
}
