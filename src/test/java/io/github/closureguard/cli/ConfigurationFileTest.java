package io.github.closureguard.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.closureguard.api.Allowance;
import io.github.closureguard.api.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationFileTest {
    private static final String FULL = """
            {
              // As in the POM.
              "inputs": ["build/classes"],
              "classpath": ["libs/*", "more.jar"],
              "sourceRoots": ["src"],
              "excludes": ["**/generated/**"],
              "severities": {"lost-state": "warning"},
              "failOnWarning": true,
              "release": 11,
              "maxUnreadBytes": 0,
              "allowedCaptures": [
                {"in": "com.acme.Scoring#predict", "type": "com.acme.Model", "reason": "The payload.", "inherited": true},
              ]
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void saysWhatThePluginSaysWithPathsRelativeToTheFile(boolean savedOnWindows) throws IOException {
        Path jar =
                Files.createFile(Files.createDirectory(folder.resolve("libs")).resolve("a.jar"));

        Settings settings = read(savedOnWindows ? "\ufeff" + FULL.replace("\n", " \r\n") : FULL);

        assertThat(settings.inputs).containsExactly(folder.resolve("build/classes"));
        assertThat(ClassPathArgument.expand(settings.texts(Option.CLASSPATH)))
                .map(Path::normalize)
                .containsExactly(jar, folder.resolve("more.jar"));
        assertThat(settings.paths(Option.SOURCE_ROOT)).containsExactly(folder.resolve("src"));
        assertThat(settings.pairs(Option.SEVERITY)).isEqualTo(Map.of("lost-state", "warning"));
        assertThat(settings.flag(Option.FAIL_ON_WARNING, false)).isTrue();
        assertThat(settings.number(Option.RELEASE, 17)).isEqualTo(11);
        assertThat(settings.number(Option.MAX_UNREAD_BYTES, 1)).isZero();
        assertThat(settings.allowances)
                .containsExactly(
                        new Allowance("com.acme.Scoring#predict", "com.acme.Model", null, "The payload.", true));
    }

    @Test
    void theCommandLineAddsToListsAndOverridesTheRest() throws IOException {
        Settings given = new Arguments(Command.CHECK)
                .parse(List.of("--fail-on-warning=false", "--exclude", "old/**", "--severity", "lost-state=off"));

        Settings settings = read(FULL).followedBy(given);

        assertThat(settings.flag(Option.FAIL_ON_WARNING, true)).isFalse();
        assertThat(settings.texts(Option.EXCLUDE)).containsExactly("**/generated/**", "old/**");
        assertThat(settings.pairs(Option.SEVERITY)).isEqualTo(Map.of("lost-state", "off"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            failOnWarning       | failOnWarnings   | :8: "failOnWarnings" is not known here. The keys are inputs,
            ': true,'           | ': "yes",'       | :8: "failOnWarning" must be true or false
            '["src"]'           | '"src"'          | :5: "sourceRoots" must be a list
            '["src"]'           | '[""]'           | :5: a path is empty
            '["src"]'           | '[null]'         | :5: each entry of "sourceRoots" must be text
            '**/generated/**'   | com.acme.*       | :6: "com.acme.*" is not a pattern over class files
            lost-state          | lost             | :7: Severities: there is no rule "lost"
            predict             | predict()        | :12: The allowed capture {in: com.acme.Scoring#predict(), type: com.acme.Model} is malformed
            '"type"'            | '"class"'        | :12: "class" is not known here
            '11,'               | '11'             | :10: this is not JSON
            """)
    void aMistakeIsNamedWithItsLine(String part, String mistake, String message) {
        assertThatThrownBy(() -> read(FULL.replace(part, mistake)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("closureguard.json" + message);
    }

    private Settings read(String text) throws IOException {
        return ConfigurationFile.read(Files.writeString(folder.resolve("closureguard.json"), text));
    }
}
