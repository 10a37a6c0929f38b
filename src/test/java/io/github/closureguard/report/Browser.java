package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.Result;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Headless Chromium, with real keys, clicks and history. {@code chromium} and {@code chromedriver} must be on the PATH. */
final class Browser implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private static final int HEIGHT = 800;

    private ChromeDriverService service;
    private RemoteWebDriver driver;

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-smooth-scrolling",
                        "--host-resolver-rules=MAP * ~NOTFOUND");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                .usingAnyFreePort()
                .build();
        service.start();
        driver = new RemoteWebDriver(service.getUrl(), options, false);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll())
                .as("errors in the page's console")
                .noneMatch(entry -> entry.getLevel().equals(Level.SEVERE));
    }

    @Override
    public void afterAll(ExtensionContext context) {
        try {
            if (driver != null) {
                driver.quit();
            }
        } finally {
            if (service != null) {
                service.stop();
            }
        }
    }

    /** @param address such as {@code #view=findings} */
    void open(Path folder, int width, String address, Result... results) {
        Path page = folder.resolve("report.html");
        ClosureGuard.write(List.of(results), Format.HTML, page);
        driver.manage().window().setSize(new Dimension(width, HEIGHT));
        visit(page.toUri() + address);
    }

    /** In a new tab, without history, as one does who was sent the link. */
    void visit(String link) {
        String earlier = driver.getWindowHandle();
        String fresh = driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
        driver.switchTo().window(earlier).close();
        driver.switchTo().window(fresh);
        driver.get(link);
    }

    String link() {
        return Objects.requireNonNull(driver.getCurrentUrl());
    }

    void back() {
        driver.executeAsyncScript("addEventListener('popstate', () => arguments[0](), { once: true }); history.back()");
        settle();
    }

    void reload() {
        driver.navigate().refresh();
        // The driver returns while the page is still loading.
        driver.executeAsyncScript(
                "document.readyState === 'complete' ? arguments[0]() : addEventListener('load', () => arguments[0]())");
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Clicks the first match that holds the text, after scrolling it clear of the filters. */
    void click(String selector, String text) {
        WebElement target = (WebElement)
                evaluate("all(arguments[0]).find(e => e.textContent.includes(arguments[1]))", selector, text);
        evaluate("arguments[0].scrollIntoView({ block: 'center' })", target);
        target.click();
        settle();
    }

    /** In one step. Typing the label would pass through other options, depending on the speed of the keys. */
    void choose(String menu, String label) {
        driver.executeScript("""
                const [menu, label] = arguments;
                menu.value = [...menu.options].find(option => option.text.startsWith(label)).value;
                menu.dispatchEvent(new Event("input", { bubbles: true }));""", find("select[name=" + menu + "]"), label);
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        settle();
    }

    String focused() {
        return (String) evaluate("document.activeElement.textContent");
    }

    List<String> texts(String selector) {
        return ((List<?>) evaluate("all(arguments[0]).map(e => e.textContent)", selector))
                .stream().map(String::valueOf).toList();
    }

    int number(String expression) {
        return ((Number) evaluate("Math.round(" + expression + ")")).intValue();
    }

    boolean holds(String expression) {
        return (Boolean) evaluate(expression);
    }

    /** The expression may use {@code all(selector)}, and {@code box(selector)} for the bounds of the first match. */
    Object evaluate(String expression, Object... arguments) {
        return driver.executeScript("""
                const all = selector => [...document.querySelectorAll(selector)];
                const box = selector => all(selector)[0].getBoundingClientRect();
                return (%s);""".formatted(expression), arguments);
    }

    /** Waits for the events that come with the next frames, such as the end of a scroll. */
    void settle() {
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(program + " is not on the PATH"))
                .toFile();
    }
}
