package io.github.closureguard.fix;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Remedy;
import io.github.closureguard.api.Repairs;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.closures.Language;
import io.github.closureguard.policy.FileErrors;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Works out the edited text of each file. The parsers are loaded only if a finding has a remedy and a source. */
public final class Repairer {
    private final Result result;
    private final Freshness freshness;
    private final IdentityHashMap<Finding, Repairs.Repair> repairs = new IdentityHashMap<>();
    private final List<Repairs.ChangedFile> changed = new ArrayList<>();
    private final Function<Path, String> labels;

    private Repairer(Result result, Function<Path, String> labels) {
        this.result = result;
        this.labels = labels;
        freshness = new Freshness(result.request());
    }

    /** Writes nothing. {@code labels} gives the path by which a diff names a file. */
    public static Repairs plan(Result result, Function<Path, String> labels) {
        return new Repairer(result, labels).plan();
    }

    private Repairs plan() {
        List<Finding> findings = result.findings().stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .toList();
        Map<Path, List<Finding>> byFile = new TreeMap<>();
        for (Finding finding : findings) {
            try {
                Lists.in(byFile, fileOf(finding.remedy())).add(finding);
            } catch (Refusal refusal) {
                refuse(finding, refusal);
            }
        }
        byFile.forEach(this::repair);
        return new Repairs(result, findings.stream().map(repairs::get).toList(), changed);
    }

    private Path fileOf(Remedy remedy) throws Refusal {
        Location place = remedy.file();
        if (place == null) {
            throw new Refusal(remedy.obstacle());
        }
        if (Language.ofFile(place.sourcePath()) == Language.KOTLIN) {
            throw new Refusal("Kotlin sources are not edited");
        }
        Path file =
                result.sources().find(place).orElseThrow(() -> new Refusal("no source root has " + place.sourcePath()));
        try {
            Path real = file.toRealPath();
            for (Path root : result.request().sourceRoots()) {
                if (Files.exists(root) && real.startsWith(root.toRealPath())) {
                    return real;
                }
            }
            throw new Refusal(file + " is a link to a file outside the source roots");
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private void repair(Path file, List<Finding> findings) {
        try {
            SourceText source = new SourceText(read(file));
            for (Finding finding : findings) {
                freshness.require(
                        file, source, Objects.requireNonNull(finding.remedy().file()));
            }
            repair(file, source, findings);
        } catch (Refusal refusal) {
            findings.forEach(finding -> refuse(finding, refusal));
        } catch (IOException e) {
            findings.forEach(finding -> refuse(finding, unreadable(file, e)));
        }
    }

    private void repair(Path file, SourceText source, List<Finding> findings) throws Refusal {
        int level = findings.getFirst().remedy().languageLevel();
        ParsedSource parsed = parse(file, source, level);
        List<Remedy> accepted = new ArrayList<>();
        String text = source.text;
        for (Finding finding : findings) {
            try {
                String alone = parsed.edit(List.of(finding.remedy()));
                requireParsable(file, alone, level);
                List<Remedy> together = Stream.concat(accepted.stream(), Stream.of(finding.remedy()))
                        .toList();
                text = accepted.isEmpty() ? alone : parsed.edit(together);
                accepted.add(finding.remedy());
                repairs.put(finding, new Repairs.Repair(finding, diff(file, source.text, alone), ""));
            } catch (Refusal refusal) {
                refuse(finding, refusal);
            }
        }
        if (!accepted.isEmpty()) {
            if (accepted.size() > 1) {
                requireParsable(file, text, level);
            }
            changed.add(new Repairs.ChangedFile(file, text, diff(file, source.text, text)));
        }
    }

    private static void requireParsable(Path file, String edited, int level) throws Refusal {
        try {
            parse(file, new SourceText(edited), level);
        } catch (Refusal _) {
            throw new Refusal("the edited " + file.getFileName() + " would not parse");
        }
    }

    private static ParsedSource parse(Path file, SourceText source, int level) throws Refusal {
        try {
            return Language.ofFile(file.toString()) == Language.SCALA
                    ? ScalaSource.parse(source, level)
                    : JavaSource.parse(source, level);
        } catch (Refusal mistake) {
            throw new Refusal(file + " does not parse: " + mistake.reason);
        } catch (StackOverflowError _) {
            throw new Refusal(file + " is nested too deeply to parse");
        }
    }

    private String read(Path file) throws IOException, Refusal {
        Charset encoding = result.request().sourceEncoding();
        if (!Files.isWritable(file)) {
            throw new Refusal(file + " is read-only");
        }
        try {
            return Files.readString(file, encoding);
        } catch (CharacterCodingException _) {
            throw new Refusal(file + " is not " + encoding + " text; name the encoding that the compiler is given");
        }
    }

    private String diff(Path file, String before, String after) {
        return UnifiedDiff.of(labels.apply(file), before, after);
    }

    private static Refusal unreadable(Path file, IOException failure) {
        return new Refusal(file + " cannot be read: " + FileErrors.cause(failure));
    }

    private void refuse(Finding finding, Refusal refusal) {
        repairs.put(finding, new Repairs.Repair(finding, "", refusal.reason));
    }
}
