package io.github.closureguard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.policy.FileErrors;
import io.github.closureguard.report.Product;
import io.github.closureguard.report.Words;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** Runs a command, and turns whatever happens into an exit status. */
public final class Main {
    static final String INVOCATION = "java -jar closureguard-cli.jar";

    private static final int PASSED = 0;
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;
    private static final int INTERNAL_FAILURE = 3;

    private final Path workingDirectory;
    private final Writer out;
    private final PrintWriter err;

    /** {@code workingDirectory} holds the files that have a default name. */
    Main(Path workingDirectory, Writer out, Writer err) {
        this.workingDirectory = workingDirectory;
        this.out = out;
        this.err = new PrintWriter(err);
    }

    public static void main(String[] arguments) {
        System.exit(new Main(Path.of(""), open(FileDescriptor.out), open(FileDescriptor.err)).run(List.of(arguments)));
    }

    /** Not {@code System.out}, which hides a full disk. */
    private static Writer open(FileDescriptor stream) {
        return new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
    }

    int run(List<String> arguments) {
        try {
            int status = dispatch(arguments);
            out.flush();
            return status;
        } catch (InvalidInputException e) {
            return fail(BAD_INPUT, String.valueOf(e.getMessage()));
        } catch (InvalidPathException e) {
            return fail(
                    BAD_INPUT, "\"" + e.getInput() + "\" is not a path in this system and locale: " + e.getReason());
        } catch (IOException e) {
            return fail(BAD_INPUT, "The output cannot be written: " + FileErrors.cause(e));
        } catch (RuntimeException | Error e) {
            // Left to the JVM, this would end with status 1, which means findings.
            return crash(e);
        } finally {
            err.flush();
        }
    }

    private int dispatch(List<String> arguments) throws IOException {
        if (arguments.isEmpty()) {
            err.write(overview());
            return BAD_INPUT;
        }
        String word = arguments.getFirst();
        Command command = Command.named(word);
        if (command == null) {
            out.write(aboutProduct(word));
            return PASSED;
        }
        // Made first, so that it reads its models while picocli loads.
        try (ClosureGuard guard = new ClosureGuard()) {
            return execute(command, arguments.subList(1, arguments.size()), guard);
        }
    }

    private int execute(Command command, List<String> arguments, ClosureGuard guard) throws IOException {
        Arguments parser = new Arguments(command);
        Settings settings = parser.parse(arguments);
        if (settings == null) {
            out.write(parser.help());
            return PASSED;
        }
        Path configuration = settings.path(Option.CONFIG);
        if (configuration != null) {
            settings = ConfigurationFile.read(configuration).followedBy(settings);
        }
        return switch (new Run(command, settings, workingDirectory, out, err).execute(guard)) {
            case PASSED -> PASSED;
            case FAILED -> FAILED;
            case UNREADABLE_INPUT -> BAD_INPUT;
            case INTERNAL_FAILURE -> INTERNAL_FAILURE;
        };
    }

    private static String aboutProduct(String word) {
        return switch (word) {
            case "--help", "-h", "help" -> overview();
            case "--version", "-V" -> "closureguard " + Product.version() + "\n";
            default ->
                throw new InvalidInputException(
                        "\"" + word + "\" is not a command. Begin with check, explain, report, fix or baseline");
        };
    }

    private static String overview() {
        StringBuilder text = new StringBuilder("Usage: " + INVOCATION + " COMMAND PATH... [OPTION...]\n\n");
        for (Command command : Command.values()) {
            text.append(String.format("  %-10s%s", command.word(), command.description))
                    .append('\n');
        }
        return text + """

                PATH is a folder of classes, a jar or a class file. COMMAND --help lists the options.
                Exit status: 0 no errors, 1 errors found, 2 bad usage or incomplete input, 3 internal failure.
                """;
    }

    private int crash(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                long megabytes = Runtime.getRuntime().maxMemory() >> 20;
                return fail(
                        INTERNAL_FAILURE,
                        "Out of memory with a heap of " + megabytes + " MB, so the check did not"
                                + " finish. Give Java more, as in java -Xmx" + Math.max(4 * megabytes, 512)
                                + "m -jar ...");
            }
        }
        int status = fail(
                INTERNAL_FAILURE, "The check did not finish, because of a fault in closureguard " + Product.version());
        failure.printStackTrace(err);
        return status;
    }

    private int fail(int status, String message) {
        err.write("[ERROR] " + Words.printable(message) + "\n");
        return status;
    }
}
