package io.github.closureguard.models;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.classes.Lists;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A parsed model file. The format is described in {@code docs/models.md}. */
public final class ModelFile {
    private static final List<String> SHIPPED = List.of(
            "jdk",
            "scala",
            "kotlin",
            "libraries",
            "commons-lang",
            "hadoop",
            "chill",
            "remedies",
            "spark",
            "flink",
            "beam",
            "hazelcast",
            "ignite",
            "storm",
            "hudi",
            "sizes");
    private static final int MAX_BYTES = 4 << 20;

    public final Engine engine;
    public final List<Entry> entries = new ArrayList<>();
    final SizeStatements sizes = new SizeStatements();
    private final String name;
    private String prefix = "";

    private ModelFile(String name, String text) {
        this.name = name;
        engine = new Engine(name);
        int number = 0;
        for (String line : text.replace("\r\n", "\n").replace('\r', '\n').split("\n", -1)) {
            Statement words = new Statement(name, ++number, prefix, line);
            if (!words.isEmpty()) {
                statement(words, number);
                words.requireEnd();
            }
        }
    }

    public static List<ModelFile> shipped() {
        List<ModelFile> files = new ArrayList<>();
        for (String model : SHIPPED) {
            String name = model + ".model";
            try (InputStream in = Objects.requireNonNull(ModelFile.class.getResourceAsStream(name), name)) {
                files.add(new ModelFile(name, new String(in.readAllBytes(), StandardCharsets.UTF_8)));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return files;
    }

    public static ModelFile read(Path file) {
        try {
            if (!Files.isRegularFile(file)) {
                throw new InvalidInputException(file + ": there is no such model file");
            }
            if (Files.size(file) > MAX_BYTES) {
                throw new InvalidInputException(file + ": the model file is larger than the limit of 4 MiB");
            }
            return new ModelFile(file.toString(), Files.readString(file));
        } catch (IOException e) {
            throw new InvalidInputException(file + ": it cannot be read as UTF-8 text (" + e + ")", e);
        }
    }

    private void statement(Statement words, int line) {
        String keyword = words.next("a statement");
        switch (keyword) {
            case "engine" -> engine.name = String.join(" ", words.rest("a name"));
            case "in" -> {
                String folders = words.packageName(words.next("a package"));
                prefix = folders.substring(0, folders.length() - 1).replace('/', '.');
            }
            case "library", "opaque" -> {
                for (String word : words.rest("a package")) {
                    engine.libraryPackages.add(words.packageName(word));
                    if (keyword.equals("opaque")) {
                        engine.opaquePackages.add(words.packageName(word));
                    }
                }
            }
            case "peers" -> engine.hasPeers = true;
            case "optional" -> {
                for (String word : words.rest("a package")) {
                    engine.optionalPackages.add(words.packageName(word));
                }
            }
            case "function" -> engine.functionTypes.addAll(types(words));
            case "fix" -> engine.fixes.add(Fix.read(words));
            default -> {
                if (!sizes.read(keyword, words)) {
                    entries.add(entry(words.choice("statement", keyword, Keyword.values()), words, line));
                }
            }
        }
    }

    private static List<String> types(Statement words) {
        List<String> types = new ArrayList<>();
        for (String word : words.rest("a type")) {
            types.add(words.type(word.startsWith("@") ? word.substring(1) : word));
        }
        return types;
    }

    private Entry entry(Keyword keyword, Statement words, int line) {
        List<String> ifClass = typesOf(words, "if-class");
        List<String> unlessClass = typesOf(words, "unless-class");
        boolean listsTypes = keyword.takesTypes()
                || ((keyword == Keyword.LIFECYCLE || keyword == Keyword.LAST) && words.nextIsAnnotation());
        List<String> types = listsTypes ? types(words) : List.of();
        List<MethodPattern> methods = listsTypes ? List.of() : words.methods(words.next("methods, as TYPE#method"));
        List<String> operands = keyword == Keyword.SINK || keyword == Keyword.LOCAL ? operands(words) : List.of();
        Sink sink = keyword == Keyword.SINK || keyword == Keyword.SHIPS ? sink(words) : null;
        Lists.in(engine.methods, keyword).addAll(methods);
        return new Entry(
                name,
                line,
                engine,
                keyword,
                methods,
                types,
                operands,
                sink,
                effect(keyword, words),
                keyword == Keyword.OPTION ? words.choice("role", words.next("its role"), OptionRole.values()) : null,
                ifClass,
                unlessClass);
    }

    private List<String> operands(Statement words) {
        String expected = "functions, this, result, arg0 or a qualified type";
        List<String> operands = new ArrayList<>();
        for (String word : words.list(words.next("what is handed over: " + expected))) {
            int dot = word.indexOf('.');
            String position = dot < 0 ? word : word.substring(0, dot);
            String written = dot < 0 ? "" : word.substring(dot + 1);
            String step = written.equals(Entry.RESULT) ? Source.INVOKE : written;
            if (word.equals(Entry.FUNCTIONS) && engine.functionTypes.isEmpty()) {
                throw words.mistake("'functions' needs a 'function' statement before it");
            } else if (word.equals(Entry.FUNCTIONS) || word.equals(Entry.RESULT)) {
                operands.add(word);
            } else if (dot >= 0 && !Source.SHIPPED_STEPS.contains(step)) {
                operands.add(words.type(word));
            } else if (position.equals(Entry.THIS) || position.startsWith(Entry.ARGUMENT)) {
                String start = position.equals(Entry.THIS)
                        ? position
                        : Entry.ARGUMENT + words.number(position.substring(Entry.ARGUMENT.length()));
                operands.add(step.isEmpty() ? start : start + Entry.STEP + step);
            } else {
                throw words.mistake("unknown word '" + word + "'; expected " + expected);
            }
        }
        return operands;
    }

    private Sink sink(Statement words) {
        engine.hasSinks = true;
        return new Sink(
                engine,
                option(words, "cleaner", Sink.Cleaner.values()),
                option(words, "mechanism", Sink.Mechanism.values()),
                option(words, "runs", Sink.Runs.values()),
                option(words, "written", Sink.Written.values()),
                option(words, "takes", Sink.Takes.values()),
                option(words, "carries", Sink.Carries.values()),
                typesOf(words, "unless"),
                typesOf(words, "allows"),
                String.join("; ", words.option("doubt")),
                new Sink.Conditions(
                        methodsOf(words, "when"),
                        methodsOf(words, "from"),
                        methodsOf(words, "unless-called"),
                        methodsOf(words, "unless-told")));
    }

    private static List<String> typesOf(Statement words, String option) {
        List<String> types = new ArrayList<>();
        for (String type : words.option(option)) {
            types.add(words.type(type));
        }
        return types;
    }

    private static List<MethodPattern> methodsOf(Statement words, String option) {
        List<MethodPattern> patterns = new ArrayList<>();
        for (String methods : words.option(option)) {
            patterns.addAll(words.methods(methods));
        }
        return patterns;
    }

    /** The first choice is the default. */
    private static <T extends Enum<T>> T option(Statement words, String name, T[] choices) {
        T chosen = choices[0];
        for (String word : words.option(name)) {
            chosen = words.choice(name, word, choices);
        }
        return chosen;
    }

    private static @Nullable Effect effect(Keyword keyword, Statement words) {
        return switch (keyword) {
            case RETURNS ->
                new Effect(
                        Effect.Kind.RETURNS, "", Map.of(Effect.RESULT, words.sources(words.next("what is returned"))));
            case MAKES -> made(words.next("declared, serializable, view or a class"), words);
            case RECORDS -> new Effect(Effect.Kind.DECLARED, "", slots(words));
            case ADDS -> new Effect(Effect.Kind.CHANGES, "", slots(words));
            case CHANGES -> new Effect(Effect.Kind.CHANGES, "", Map.of());
            case REMOVES -> new Effect(Effect.Kind.REMOVES, "", Map.of());
            case CLEARS -> new Effect(Effect.Kind.CLEARS, "", Map.of());
            default -> null;
        };
    }

    private static Effect made(String what, Statement words) {
        if (what.contains(".")) {
            return new Effect(Effect.Kind.INSTANCE, words.type(what), slots(words));
        }
        Effect.Kind[] kinds = {Effect.Kind.DECLARED, Effect.Kind.SERIALIZABLE, Effect.Kind.VIEW};
        return new Effect(words.choice("kind of result", what, kinds), "", slots(words));
    }

    private static Map<String, List<Source>> slots(Statement words) {
        Map<String, List<Source>> slots = new LinkedHashMap<>();
        for (String slot : words.optionNames()) {
            slots.put(slot, words.sources(String.join(",", words.option(slot))));
        }
        return slots;
    }
}
