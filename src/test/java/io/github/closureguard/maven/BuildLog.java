package io.github.closureguard.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.testing.Sources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one run of Maven printed. A finding is known by the comment that ends the source line which it points at, as in
 * {@code // holds-socket}, so that each assertion also checks the file and the line.
 */
public record BuildLog(String text) {
    /** The shape of javac's errors, which IntelliJ parses, and then the indented lines of detail. */
    private static final Pattern FINDING =
            Pattern.compile("(?m)^\\[(ERROR|WARNING)] (.+):\\[(\\d+),1] .* \\[([a-z-]+)]$(?:\\n\\[\\1]   .*)*");

    private static final Pattern MODULE = Pattern.compile("\\[(\\w+)] {3}(\\S+) +(.*)");

    /** The runs of a project under {@code src/it}, in the order of its {@code invoker.properties}. */
    public static List<BuildLog> runs(File project) throws IOException {
        String log = new String(Files.readAllBytes(project.toPath().resolve("build.log")), UTF_8);
        return Stream.of(log.replace("\r\n", "\n").split("Scanning for projects"))
                .skip(1)
                .map(BuildLog::new)
                .toList();
    }

    /** Each error as its label and its rule, sorted. */
    public List<String> errors() {
        return findings("ERROR");
    }

    public List<String> warnings() {
        return findings("WARNING");
    }

    /** All the lines of the first finding with this label. */
    public String finding(String label) {
        return FINDING.matcher(text)
                .results()
                .filter(finding -> label(finding).equals(label))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No finding at " + label + " in\n" + text))
                .group();
    }

    public List<String> linesWith(String part) {
        return text.lines().filter(line -> line.contains(part)).toList();
    }

    /** What the first execution of one of this plugin's goals printed. */
    public String goal(String name) {
        Matcher section = Pattern.compile("(?s)--- closureguard[^ ]*:" + name + " [^\\n]*\\n(.*?)(?=\\[INFO] ---)")
                .matcher(text);
        assertThat(section.find()).as("%s ran in%n%s", name, text).isTrue();
        return section.group(1);
    }

    /** The level and the text of each module's line, as the goal {@code aggregate} prints them. */
    public Map<String, String> modules() {
        return text.lines()
                .dropWhile(line -> !line.endsWith("closureguard, by module:"))
                .skip(1)
                .map(MODULE::matcher)
                .takeWhile(Matcher::matches)
                .collect(Collectors.toMap(line -> line.group(2), line -> line.group(1) + " " + line.group(3)));
    }

    private List<String> findings(String level) {
        return FINDING.matcher(text)
                .results()
                .filter(finding -> finding.group(1).equals(level))
                .map(finding -> label(finding) + " " + finding.group(4))
                .sorted()
                .toList();
    }

    private static String label(MatchResult finding) {
        Path source = Path.of(finding.group(2));
        assertThat(source).isAbsolute();
        List<String> lines = Sources.read(source).lines().toList();
        int number = Integer.parseInt(finding.group(3));
        String line = number <= lines.size() ? lines.get(number - 1) : "";
        int comment = line.lastIndexOf("// ");
        return comment < 0 ? source.getFileName() + ":" + number : line.substring(comment + 3);
    }
}
