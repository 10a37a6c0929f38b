package io.github.closureguard.testing;

import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.api.Step;
import io.github.closureguard.report.SourceRoots;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds each line that a finding cites against the sources: it must exist, and have in it what the finding says. */
public final class Citations {
    private static final Pattern CITATION = Pattern.compile("\\bline (\\d+)(?: of ([\\w$/-]+\\.(?:java|scala|kt)))?");
    private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");
    private static final Pattern DEED =
            Pattern.compile("^ (?:reads|sets|calls|creates an inner|passes it to|uses) `([^`]+)`");
    private static final Pattern CALLER = Pattern.compile("(?:called from|closure in| in) ([^,]+) at $");
    private static final Pattern VIEW = Pattern.compile(" from [\\w.]+\\.(\\w+), which is not serializable");
    private static final String FUNCTION = "->|=>|::|\\b_\\b|\\bnew\\b|\\bobject\\b|\\bfun\\(|\\{";
    private static final String CALL = "[\\w\\]>)]\\s*[({]|\\w\\.\\w|\\bnew\\b";

    private final SourceRoots roots;
    private final List<Path> files;
    private final Map<Path, SourceText> texts = new HashMap<>();

    public Citations(List<Path> sourceRoots) {
        roots = new SourceRoots(sourceRoots);
        files = sourceRoots.stream().flatMap(Citations::filesUnder).toList();
    }

    /** One sentence for each citation that the sources do not bear out. */
    public List<String> untrue(Finding finding) {
        return claims(finding).stream()
                .filter(claim -> claim.files.stream().noneMatch(file -> holds(claim, file)))
                .map(claim -> "%s:%d: \"%s\" cites line %d of %s"
                        .formatted(
                                finding.location().sourcePath(),
                                finding.location().line(),
                                claim.words,
                                claim.line,
                                claim.files.stream().map(Path::getFileName).toList()))
                .toList();
    }

    /** How many lines the finding cites. */
    public int count(Finding finding) {
        return claims(finding).size();
    }

    /** @param files those that the words can mean */
    private record Claim(String words, List<Path> files, int line, Predicate<Cited> test) {}

    private record Cited(SourceText source, int line) {
        boolean matches(String pattern) {
            return Pattern.compile(pattern).matcher(source.citedBy(line)).find();
        }
    }

    private boolean holds(Claim claim, Path file) {
        SourceText source = text(file);
        return source.hasCodeAt(claim.line) && claim.test.test(new Cited(source, claim.line));
    }

    private List<Claim> claims(Finding finding) {
        List<Claim> claims = new ArrayList<>();
        Location at = finding.location();
        claims.add(claim(finding.message(), at, cited -> isIn(cited, methodOf(at)) && makesOrSends(cited, finding)));
        for (String words : List.of(finding.message(), finding.subject(), finding.fix())) {
            CITATION.matcher(words)
                    .results()
                    .forEach(line -> claims.add(claim(words, line, at, said(words, line, finding))));
        }
        for (Step step : finding.path()) {
            CITATION.matcher(step.reason()).results().forEach(line -> {
                Claim claim = claim(step.name() + " " + step.reason(), line, at, said(step, line, finding));
                Location link = step.location();
                boolean agrees = link != null && link.line() == claim.line;
                List<Path> linked = agrees ? roots.find(link).stream().toList() : List.of();
                claims.add(new Claim(
                        claim.words,
                        claim.files.stream().filter(linked::contains).toList(),
                        claim.line,
                        claim.test));
            });
        }
        Location code = finding.offendingCode();
        if (code != null) {
            claims.add(claim("on the worker: " + finding.message(), code, cited -> offends(cited, finding)));
        }
        return claims;
    }

    private Claim claim(String words, Location location, Predicate<Cited> test) {
        return new Claim(words, roots.find(location).stream().toList(), location.line(), test);
    }

    /** A line that comes with no file is one of the finding's own file. */
    private Claim claim(String words, MatchResult line, Location finding, Predicate<Cited> test) {
        String file = line.group(2);
        List<Path> own = roots.find(finding).stream().toList();
        List<Path> meant = file == null
                ? own
                : files.stream()
                        .filter(path -> path.endsWith(file) && !own.contains(path))
                        .toList();
        return new Claim(words, meant, Integer.parseInt(line.group(1)), test);
    }

    private Predicate<Cited> said(String words, MatchResult line, Finding finding) {
        String before = words.substring(0, line.start());
        Matcher caller = CALLER.matcher(before);
        List<String> quoted = quoted(before);
        if (before.endsWith(" sends at ")) {
            return cited -> names(cited, lastPart(finding.sink()));
        } else if (before.endsWith("which the driver sets at ") || before.endsWith("reads the original at ")) {
            return cited -> accesses(cited, quoted.getFirst());
        } else if (!before.contains(" holds ") || before.contains("when called from")) {
            if (caller.find()) {
                String method = caller.group(1).contains("the initializer of ") ? "<init>" : lastPart(caller.group(1));
                return cited -> isIn(cited, method) && cited.matches(CALL + "|" + FUNCTION);
            }
        }
        return cited -> !quoted.isEmpty() && names(cited, quoted.getLast());
    }

    private Predicate<Cited> said(Step step, MatchResult line, Finding finding) {
        String before = step.reason().substring(0, line.start());
        Matcher deed = DEED.matcher(step.reason().substring(line.end()));
        if (before.equals("captured because ") && deed.find()) {
            String name = deed.group(1);
            return cited -> name.equals("this")
                    ? cited.matches("\\b(?:this|self|synchronized)\\b")
                    : names(cited, lastPart(name)) || isImplicit(name);
        } else if (before.startsWith("set in ")) {
            return cited -> names(cited, step.name()) || isImplicit(step.name());
        } else if (before.equals("captured; made at ")) {
            return cited -> names(cited, step.name())
                    || names(cited, lastPart(step.type()))
                    || namesMakerOfView(cited, finding)
                    // An argument that is passed by name looks like any other.
                    || cited.matches(step.type().equals("scala.Function0") ? CALL : FUNCTION)
                    || cited.matches("(?:\\breturn\\b|=).*(?:" + CALL + ")");
        } else if (before.equals("put in at ")) {
            return cited -> cited.matches(CALL + "|=");
        } else if (before.startsWith("written in place")) {
            return cited -> cited.matches("\\bwrite|\\breturn\\b") || names(cited, lastPart(step.type()));
        }
        return _ -> false;
    }

    /** A finding stands where a function or an object is made, where one is handed over, or where a field is set. */
    private boolean makesOrSends(Cited cited, Finding finding) {
        return cited.matches(FUNCTION)
                || namesMakerOfView(cited, finding)
                || namesUseOfInstance(cited, finding)
                || Stream.concat(
                                Stream.of(
                                        finding.sink(),
                                        finding.culprit(),
                                        finding.subject().split(" ", 2)[0]),
                                finding.path().stream().flatMap(step -> Stream.of(step.name(), step.type())))
                        .anyMatch(name -> names(cited, lastPart(name)));
    }

    private static boolean namesMakerOfView(Cited cited, Finding finding) {
        Matcher view = VIEW.matcher(finding.message());
        return view.find() && names(cited, view.group(1));
    }

    private static boolean namesUseOfInstance(Cited cited, Finding finding) {
        return finding.path().stream()
                .flatMap(step -> quoted(step.reason()).stream())
                .anyMatch(name -> names(cited, name));
    }

    /** A baseline knows the body of a Scala 2.10 {@code App} by the class that the compiler puts it in. */
    private static String methodOf(Location location) {
        return location.className().endsWith(".delayedInit.body") ? "<init>" : location.method();
    }

    private boolean offends(Cited cited, Finding finding) {
        List<String> quoted = quoted(finding.message());
        return switch (finding.rule()) {
            case NON_LOCAL_RETURN -> names(cited, "return");
            case DRIVER_ONLY_CALL -> names(cited, lastPart(finding.culprit()));
            default ->
                quoted.getFirst().equals("this")
                        ? namesUseOfInstance(cited, finding)
                        : accesses(cited, quoted.getFirst());
        };
    }

    /** Whether the method is declared at or above the line. */
    private static boolean isIn(Cited cited, String method) {
        return method.equals("<init>")
                || word(method).matcher(cited.source.upTo(cited.line)).find();
    }

    /** Kotlin calls a getter by the name of its property. */
    private static boolean names(Cited cited, String name) {
        String property = name.matches("get[A-Z].*") ? Character.toLowerCase(name.charAt(3)) + name.substring(4) : name;
        return cited.matches(word(name) + "|" + word(property));
    }

    /** By its name, or by a call of a method that does nothing but return it or set it. */
    private boolean accesses(Cited cited, String field) {
        Pattern accessor = Pattern.compile("(\\w+)\\s*(?:\\([^()]*\\))?\\s*(?::[^={\\n]+)?(?:=|\\{)\\s*(?:return )?"
                + "(?:this\\.)?" + Pattern.quote(field) + "\\b");
        return names(cited, field)
                || files.stream()
                        .flatMap(file -> accessor.matcher(text(file).all()).results())
                        .anyMatch(found -> names(cited, found.group(1)));
    }

    /** The compiler passes an implicit value where no line names it. */
    private boolean isImplicit(String name) {
        Pattern declared = Pattern.compile("\\b(?:implicit|given|using)\\b[^=\\n]*" + word(name));
        return name.startsWith("implicit ")
                || files.stream()
                        .anyMatch(file -> declared.matcher(text(file).all()).find());
    }

    private static Pattern word(String name) {
        return Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?!\\w)");
    }

    private static String lastPart(String name) {
        return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf(' ')) + 1)
                .replace("[]", "");
    }

    private static List<String> quoted(String words) {
        return QUOTED.matcher(words).results().map(found -> found.group(1)).toList();
    }

    private SourceText text(Path file) {
        return texts.computeIfAbsent(file, SourceText::new);
    }

    private static Stream<Path> filesUnder(Path root) {
        try (Stream<Path> all = Files.walk(root.toAbsolutePath())) {
            return all.filter(file -> file.toString().matches(".*\\.(?:java|scala|kt)")).toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
