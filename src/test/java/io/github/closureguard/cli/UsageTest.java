package io.github.closureguard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class UsageTest {
    @TempDir
    Path folder;

    @Test
    void withoutArgumentsItListsTheCommandsAndFails() {
        assertThat(Terminal.run(folder).exits(2).err())
                .contains("check", "explain", "report", "baseline", "Exit status");
        assertThat(Terminal.run(folder, "--help").exits(0).out()).startsWith("Usage:");
        assertThat(Terminal.run(folder, "--version").exits(0).out()).startsWith("closureguard ");
    }

    @ParameterizedTest
    @EnumSource(Command.class)
    void eachCommandHasHelp(Command command) {
        assertThat(Terminal.run(folder, command.word(), "--help").exits(0).out())
                .contains(command.word() + " PATH...", "--classpath");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            chekc .                                  | "chekc" is not a command
            check                                    | Nothing to check
            check . --clas x                         | Did you mean --classpath
            check . --classpath                      | Missing required parameter
            check . --output --check-all             | Expected parameter for option '--output'
            check . --format xml                     | text, sarif, gitlab, html, dot or heaviest
            check . --threads many                   | --threads takes a whole number
            check . --threads 0                      | threads must be 1 or more
            check . --check-all=maybe                | is not a boolean
            check . --severity lost-state            | --severity takes RULE=LEVEL
            check . --severity lost-state=fatal      | error, warning, note or off
            check . --output=                        | --output is empty
            check . --config absent.json             | absent.json cannot be read: no such file
            check . --baseline absent.json           | absent.json cannot be read: no such file
            explain . --closure Job.java:x           | Cannot select closures
            baseline . --closure Job                 | Unknown option
            """)
    void badUsageGetsOneLineAndStatus2(String arguments, String message) {
        Terminal terminal =
                Terminal.run(folder, (Object[]) arguments.split(" ")).exits(2);

        assertThat(terminal.err()).startsWith("[ERROR] ").contains(message).hasLineCount(1);
        assertThat(terminal.out()).isEmpty();
    }

    @Test
    void anEmptyOrImpossiblePathIsRefused() {
        assertThat(Terminal.run(folder, "check", "").exits(2).err()).contains("A PATH is empty");
        assertThat(Terminal.run(folder, "check", "a\u0000b").exits(2).err()).contains("\"a\\u0000b\" is not a path");
    }

    @Test
    void aClassPathTakesWildcardsAndMayBeEmpty() throws IOException {
        for (String name : List.of("b.jar", "a.JAR", "notes.txt")) {
            Files.createFile(folder.resolve(name));
        }
        String classPath = String.join(File.pathSeparator, "", folder + "/*", folder + "/absent/*", "classes\r\n");

        assertThat(ClassPathArgument.expand(List.of(classPath, "")))
                .containsExactly(
                        folder.resolve("a.JAR"), folder.resolve("b.jar"), folder.resolve("absent"), Path.of("classes"));
    }

    @Test
    void argumentsMayComeFromAFileWithOneOnEachLine() throws IOException {
        Path file = Files.writeString(folder.resolve("arguments"), "my classes\r\n--classpath\r\nC:\\my libs\r\n");

        Settings settings = new Arguments(Command.CHECK).parse(List.of("@" + file));

        assertThat(settings.inputs).containsExactly(Path.of("my classes"));
        assertThat(settings.texts(Option.CLASSPATH)).containsExactly("C:\\my libs");
    }

    @Test
    void anArgumentFileMayBeUntidyAndNameAnother() throws IOException {
        Path inner = Files.writeString(folder.resolve("inner"), "--classpath \t\n  libs  \n");
        Path file = Files.writeString(
                folder.resolve("arguments"), "\uFEFFclasses \r\n\r\n  \r\n# why\r\n@" + inner + " \r\n@@scope");

        Settings settings = new Arguments(Command.CHECK).parse(List.of("@" + file));

        assertThat(settings.inputs).containsExactly(Path.of("classes"), Path.of("@scope"));
        assertThat(settings.texts(Option.CLASSPATH)).containsExactly("libs");
    }

    @Test
    void anArgumentFileThatCannotBeUsedIsNamed() throws IOException {
        Path file = folder.resolve("arguments");
        assertThat(Terminal.run(folder, "check", "@" + file).exits(2).err())
                .contains(file + " cannot be read: no such file");

        Files.writeString(file, "classes", StandardCharsets.UTF_16);
        assertThat(Terminal.run(folder, "check", "@" + file).exits(2).err())
                .contains(file + " cannot be read: it is not UTF-8");

        Files.writeString(file, "@" + file);
        assertThat(Terminal.run(folder, "check", "@" + file).exits(2).err()).contains(file + " includes itself");
    }

    @Test
    void runningOutOfMemoryGivesAdviceAndStatus3() {
        Terminal terminal = runWithOutputThatThrows(new IllegalStateException(new OutOfMemoryError()))
                .exits(3);

        assertThat(terminal.err()).contains("Out of memory", "-Xmx").hasLineCount(1);
    }

    @Test
    void aCrashIsNotMistakenForFindings() {
        Terminal terminal = runWithOutputThatThrows(new IllegalStateException("broken"));

        assertThat(terminal.status()).isEqualTo(3);
        assertThat(terminal.err()).contains("a fault in closureguard", "broken");
    }

    @Test
    void progressAppearsOnlyInALongRunAndIsWiped() {
        AtomicLong clock = new AtomicLong();
        StringWriter screen = new StringWriter();
        try (TerminalProgress progress = new TerminalProgress(clock::get, () -> new PrintWriter(screen))) {
            progress.advanced("reading", 1, 9);
            clock.set(Duration.ofSeconds(3).toNanos());
            progress.advanced("reading", 2, 9);
            progress.advanced("reading", 3, 9);
        }

        assertThat(screen).hasToString("reading: 2 of 9\r" + " ".repeat(15) + "\r");
    }

    @Test
    void theManualNamesEveryOptionAndKey() throws IOException {
        String manual = Files.readString(Path.of("docs", "command-line.md"));

        for (Option option : Option.values()) {
            assertThat(manual).contains("`" + option.flag, "`" + option.key);
        }
    }

    private Terminal runWithOutputThatThrows(RuntimeException failure) {
        StringWriter err = new StringWriter();
        StringWriter out = new StringWriter() {
            @Override
            public void write(String text) {
                throw failure;
            }
        };
        return new Terminal(new Main(folder, out, err).run(List.of("--version")), "", err.toString());
    }
}
