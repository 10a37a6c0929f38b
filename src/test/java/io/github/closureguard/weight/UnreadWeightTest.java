package io.github.closureguard.weight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Format;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.LogLine;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Severity;
import io.github.closureguard.api.Size;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the weight of unread state makes of a finding, and how it is shown. */
class UnreadWeightTest {
    private static final String MODEL = """
            function tasks.Work
            sink tasks.Cluster#run functions
            sink jobs.Pipeline#add functions
            per-task tasks
            data tasks.Cluster#collect
            bulky tasks.Forest
            few tasks.Column
            bounded tasks.Schema
            """;

    private static final String[] ENGINES = {
        "package tasks;\npublic interface Work extends java.io.Serializable { int run(); }",
        "package tasks;\npublic interface Forest extends java.io.Serializable {}",
        "package tasks;\npublic interface Column extends java.io.Serializable {}",
        "package tasks;\npublic class Schema implements java.io.Serializable { final int[] widths; public Schema(int[] w) { widths = w; } }",
        """
        package tasks;
        public class Cluster {
            public static native void run(Work work);
            public static native java.util.List<String> collect();
        }""",
        "package jobs;\npublic class Pipeline { public static native void add(tasks.Work work); }"
    };

    @TempDir
    Path folder;

    /** A class with these members and three closures that read one number, on lines 6 to 8. */
    private Request.Builder job(String members) throws IOException {
        Path engines = Sources.compileJava(folder.resolve("engines"), ENGINES);
        Path classes = Sources.compileJava(folder, List.of(engines), """
                import java.nio.file.*;
                import java.util.*;
                public class Job implements java.io.Serializable {
                    int rate = 3;
                    %s
                    public void perTask() { tasks.Cluster.run(() -> rate); }
                    public void perJob() { jobs.Pipeline.add(() -> rate); }
                    public tasks.Work noSink() { return () -> rate; }
                }
                """.formatted(members));
        return Checks.of(classes)
                .classpath(List.of(engines))
                .models(List.of(Files.writeString(folder.resolve("engines.model"), MODEL)));
    }

    private static List<Severity> severities(Result result) {
        return result.findings().stream().map(Finding::severity).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int small; long[] history = new long[131072];                      | ERROR   | ERROR   | ships at least 1.0 MB that it never reads: `history` and `small` go along
            byte[] a = new byte[40000], b = new byte[41000];                   | ERROR   | ERROR   | ships at least 81.0 KB that it never reads: `b` and `a` go along
            List<String> rows = tasks.Cluster.collect();                       | ERROR   | ERROR   | `rows` holds the result of `collect` at line 5
            final byte[] b; Job(Path p) throws Exception { b = Files.readAllBytes(p); } | ERROR | ERROR | `b` holds the result of `readAllBytes` at line 5
            List<Integer> n = new ArrayList<>(); { for (String s : tasks.Cluster.collect()) n.add(s.length()); } | ERROR | ERROR | `n` holds the result of `collect`
            List<String> n = new ArrayList<>(); Job(java.io.BufferedReader r) throws Exception { String s; while ((s = r.readLine()) != null) n.add(s); } | ERROR | ERROR | in the loop over `readLine`
            final tasks.Forest f; Job(tasks.Forest g) { f = g; }               | ERROR   | ERROR   | `f` holds a Forest
            final List<String> n; Job(List<String> m) { n = m; }               | ERROR   | WARNING | `n` holds a List of unknown length
            final double[] w; Job(int size) { w = new double[size]; }          | ERROR   | WARNING | `w` holds an array of unknown length
            final List<String> n = new ArrayList<>(); public void see(String s) { n.add(s); } | ERROR | WARNING | `n` holds an ArrayList of unknown length
            final List<String> n = List.of("a", "b", "c");                     | WARNING | NOTE    | `n` goes along
            final List<String> n = new ArrayList<>(List.of("a"));              | WARNING | NOTE    | `n` goes along
            final Set<Thread.State> s; Job(Set<Thread.State> t) { s = t; }     | WARNING | NOTE    | `s` goes along
            final List<List<tasks.Column>> c; Job(List<List<tasks.Column>> d) { c = d; } | WARNING | NOTE | `c` goes along
            final tasks.Column[] c; Job(tasks.Column[] d) { c = d; }           | WARNING | NOTE    | `c` goes along
            final tasks.Schema s; Job(tasks.Schema t) { s = t; }               | WARNING | NOTE    | `s` goes along
            final Object any; Job(Object given) { any = given; }               | WARNING | NOTE    | `any` goes along
            byte[] almost = new byte[65000];                                   | WARNING | NOTE    | ships at least 65.0 KB
            """)
    void weightAndSinkDecide(String members, Severity perTask, Severity otherwise, String words) throws IOException {
        Result result = Checks.check(job(members));

        assertThat(severities(result)).containsExactly(perTask, otherwise, otherwise);
        assertThat(result.findings()).allSatisfy(finding -> {
            assertThat(finding.message()).contains(words);
            assertThat(finding.culprit()).isEqualTo("Job");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tasks.Cluster.collect() | ERROR   | ERROR
            List.of("a", "b")       | WARNING | NOTE
            """)
    void callersTellTheSizeOfAnArgument(String argument, Severity perTask, Severity perJob) throws IOException {
        Result result = Checks.check(job("final List<String> n; Job(List<String> m) { n = m; }"
                + " static void start() { Job job = new Job(" + argument + "); job.perTask(); job.perJob(); }"));

        assertThat(severities(result)).startsWith(perTask, perJob);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        final long[] seed; Job(boolean big) { seed = big ? new long[131072] : null; } void go() { if (seed == null) SHIP; } | final long[] seed; Job(boolean big) { seed = big ? new long[131072] : null; } void go() { if (seed != null) SHIP; }
        final long[] late; Job() { SHIP; late = new long[131072]; }            | final long[] early; Job() { early = new long[131072]; SHIP; }
        final Box box; final long[] ids; Job(Box b) { box = b; ids = b.ids; } void go() { tasks.Cluster.run(() -> box.ids.length); } | final Box box; final long[] ids; Job(Box b, Box c) { box = b; ids = c.ids; } void go() { tasks.Cluster.run(() -> box.ids.length); }
        final long[] ids = new long[131072]; final tasks.Work size = () -> this.ids.length; void go() { tasks.Cluster.run(() -> size.run()); } | final long[] ids = new long[131072]; final tasks.Work size = () -> this.rate; void go() { tasks.Cluster.run(() -> size.run()); }
        """)
    void bulkThatIsNotThereOrIsNeededIsNoError(String harmless, String wasteful) throws IOException {
        assertThat(severitiesOfOwnClosure(harmless)).doesNotContain(Severity.ERROR);
        assertThat(severitiesOfOwnClosure(wasteful)).contains(Severity.ERROR);
    }

    private List<Severity> severitiesOfOwnClosure(String members) throws IOException {
        folder = Files.createTempDirectory(folder, "job");
        String box =
                " static class Box implements java.io.Serializable { final long[] ids; Box(long[] i) { ids = i; } }";
        return Checks.check(job(members.replace("SHIP", "tasks.Cluster.run(() -> rate)") + box)).findings().stream()
                .filter(finding ->
                        finding.location().line() == 5 && finding.sink().equals("Cluster.run"))
                .map(Finding::severity)
                .toList();
    }

    @Test
    void whatWeighsNothingFailsOnlyWithALimitOfZero() throws IOException {
        Request.Builder job = job("final Object self = this; final Object never = null;");

        assertThat(Checks.check(job).findings()).isEmpty();
        assertThat(severities(Checks.check(job.maxUnreadBytes(0))))
                .containsExactly(Severity.ERROR, Severity.ERROR, Severity.ERROR);
    }

    @Test
    void theLimitCanBeRaisedButNotNegative() throws IOException {
        Request.Builder job = job("long[] history = new long[131072];");

        assertThat(severities(Checks.check(job.maxUnreadBytes(2_000_000))))
                .containsExactly(Severity.WARNING, Severity.NOTE, Severity.NOTE);
        assertThatThrownBy(() -> job.maxUnreadBytes(-1)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void aBaselineEntryWhoseFindingIsANoteIsNotStale() throws IOException {
        Request.Builder job = job("int small;").baseline(folder.resolve("baseline.json"));
        try (ClosureGuard guard = new ClosureGuard()) {
            assertThat(guard.writeBaseline(job.maxUnreadBytes(0).build()).baselined())
                    .hasSize(3);
        }
        Result result = Checks.check(
                job.maxUnreadBytes(Request.DEFAULT_MAX_UNREAD_BYTES).failOnStaleBaseline(true));

        assertThat(severities(result)).containsExactly(Severity.NOTE, Severity.NOTE);
        assertThat(ClosureGuard.failure(result)).isEmpty();
    }

    @Test
    void theLogGivesOnePathAndFixForClosuresThatShipTheSame() throws IOException {
        List<String> log = ClosureGuard.lines(Checks.check(job("long[] history = new long[131072];"))).stream()
                .map(LogLine::text)
                .toList();

        assertThat(log).filteredOn(line -> line.contains("Fix:")).hasSize(1);
        assertThat(log).filteredOn(line -> line.startsWith("Job.java:[")).hasSize(3);
        assertThat(log)
                .anyMatch(line -> line.startsWith(
                        "Job.java:[7,1] The closure in Job.perJob also ships the whole Job, with `history`"));
    }

    @Test
    void explanationsShowTheSizes() throws IOException {
        Result result = Checks.check(
                job("long[] history = new long[131072]; static void lone() { tasks.Cluster.run(() -> 1); }")
                        .closures(Request.Closures.SHIPPED));

        assertThat(written(result, Format.EXPLAIN))
                .containsPattern("history: long\\[\\] +unread  serializable  \\[1.0 MB, bulky\\]")
                .contains("Weighs   at least 1.0 MB, bulky");
        assertThat(written(result, Format.HTML)).contains("1.0 MB, bulky");
        assertThat(written(result, Format.DOT)).contains("1.0 MB, bulky");
        List<String> heaviest = written(result, Format.HEAVIEST).lines().toList();
        assertThat(heaviest).hasSize(5);
        assertThat(heaviest.get(1)).startsWith("   1.0 MB  bulky       Job.java:");
        assertThat(heaviest.get(4)).contains("bytes  bounded     Job.java:5  closure in Job.lone, to Cluster.run");
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1 byte",
        "999, 999 bytes",
        "1099, 1.0 KB",
        "999999, 999.9 KB",
        "1048576, 1.0 MB",
        "10000000000, 10.0 GB"
    })
    void sizesAreRoundedDown(long bytes, String text) {
        assertThat(Size.format(bytes)).isEqualTo(text);
    }

    private static String written(Result result, Format format) throws IOException {
        StringWriter out = new StringWriter();
        ClosureGuard.write(result, format, out);
        return out.toString();
    }
}
