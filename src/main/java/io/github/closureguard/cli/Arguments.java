package io.github.closureguard.cli;

import io.github.closureguard.api.InvalidInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** One command's arguments. Built without annotations, and for that command alone, since every run pays for it. */
final class Arguments {
    private final Command command;
    private final CommandLine parser;

    Arguments(Command command) {
        this.command = command;
        // Otherwise picocli searches for Groovy, and loads the JDK's SQL and time classes for converters.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java.*");
        CommandSpec spec = CommandSpec.create().interpolateVariables(false).name(command.word());
        spec.usageMessage()
                .customSynopsis(Main.INVOCATION + " " + command.word() + " PATH... [OPTION...]")
                .description(command.description)
                .sortOptions(false)
                .width(100)
                .longOptionsMaxWidth(28);
        spec.addPositional(PositionalParamSpec.builder()
                .type(String[].class)
                .index("0..*")
                .paramLabel("PATH")
                .description("A folder of classes, a jar or a class file.")
                .build());
        for (Option option : Option.values()) {
            if (option.belongsTo(command)) {
                spec.addOption(specOf(option));
            }
        }
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Shows this help.")
                .build());
        parser = new CommandLine(spec).setOverwrittenOptionsAllowed(true).setExpandAtFiles(false);
    }

    /** The settings, or null if help is asked for. */
    @Nullable
    Settings parse(List<String> arguments) {
        ArgumentFiles expanded = new ArgumentFiles(arguments);
        ParseResult parsed;
        try {
            parsed = parser.parseArgs(expanded.arguments.toArray(new String[0]));
        } catch (ParameterException e) {
            List<String> similar =
                    e instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
            throw new InvalidInputException(
                    e.getMessage() + (similar.isEmpty() ? "" : ". Did you mean " + String.join(" or ", similar) + "?")
                            + (similar.isEmpty() ? ". " : " ") + "See `" + command.word() + " --help`",
                    e);
        }
        if (parsed.isUsageHelpRequested()) {
            return null;
        }
        Settings settings = new Settings();
        settings.argumentFiles.addAll(expanded.files);
        for (String input : parsed.matchedPositionalValue(0, new String[0])) {
            settings.inputs.add(Settings.toPath("A PATH", input));
        }
        for (Option option : Option.values()) {
            OptionSpec matched = parsed.matchedOption(option.flag);
            if (matched != null) {
                for (String value : matched.stringValues()) {
                    settings.add(option, value);
                }
            }
        }
        return settings;
    }

    String help() {
        return parser.getUsageMessage(Ansi.OFF);
    }

    private static OptionSpec specOf(Option option) {
        OptionSpec.Builder spec =
                option == Option.CLASSPATH ? OptionSpec.builder("-cp", option.flag) : OptionSpec.builder(option.flag);
        if (option.kind != Option.Kind.FLAG) {
            spec.type(option.isRepeatable() ? String[].class : String.class).paramLabel(option.label);
        }
        return spec.description(option.description + (option.isRepeatable() ? " Repeatable." : ""))
                .build();
    }
}
