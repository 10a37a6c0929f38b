package io.github.closureguard.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.CaptureGraph.Fate;
import io.github.closureguard.api.CaptureGraph.Verdict;
import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.Format;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExplainTextTest {
    private final Drawn drawn = new Drawn();

    @Test
    void givesTheWholeAnalysisInSourceTerms() throws IOException {
        assertThat(Drawn.write(Format.EXPLAIN, Drawn.pricing())).isEqualTo("""
                Pricing.scala:31  closure in Pricing.discounted (Scala closure class)
                  Fields   this: Pricing
                  Methods  apply
                  Inner    closure at line 33
                  Outer    Pricing, where it reads rate
                  Sink     RDD.map, through line 31 -> Jobs.run (Jobs.scala:8)
                  Cleaner  Spark copies the enclosing closures.
                  Copies   closure at line 29
                  Nulls    closure.socket
                  Ships  ! +- this: Pricing                          read    serializable
                           |  +- rate: double                        read    serializable
                         ! |  +- audit: AuditLog                     unread  serializable
                         ! |  |  +- connection: java.sql.Connection  unread  NOT serializable
                           |  |  \\- owner: Pricing                   read    serializable (same as `this`)
                           |  +- tags: List                          unread  unknown
                           |  \\- cache: Cache                        unread, left behind  NOT serializable
                           \\- socket: Socket                         unread, nulled by the cleaner  NOT serializable
                  Needs    rate: double
                  Change   Copy `rate` first.
                  Finding  error: Closure passed to RDD.map holds java.sql.Connection [non-serializable-capture]

                """);
    }

    @Test
    void verboseAddsPackagesAndBytecodeNames() throws IOException {
        assertThat(Drawn.write(Format.EXPLAIN_VERBOSE, Drawn.pricing()))
                .contains("Bytecode shop/Pricing$$anonfun$1", "this: shop.Pricing [$outer]", "socket [socket$1]");
    }

    @Test
    void foldsAWideObjectButKeepsTheCulprit() throws IOException {
        int holder = drawn.add(0, "holder", "a.Holder");
        for (int i = 0; i < 500; i++) {
            drawn.add(holder, "field" + i, "a.Part", Verdict.UNKNOWN, Fate.SHIPPED, true, false);
        }
        int dull = drawn.add(holder, "last", "a.Last", Verdict.SERIALIZABLE, Fate.SHIPPED, false, false);
        drawn.add(dull, "thread", "java.lang.Thread", Verdict.NOT_SERIALIZABLE, Fate.SHIPPED, false, false);

        String text = Drawn.write(Format.EXPLAIN, drawn.closure(1));

        assertThat(text).contains("thread: java.lang.Thread", "... 463 more, 463 unknown; read: field37,");
        assertThat(text.lines()).hasSizeLessThan(50);
    }

    @Test
    void foldsAVeryLongChainAndCountsWhatItHides() throws IOException {
        int link = 0;
        for (int i = 0; i < 50_000; i++) {
            link = drawn.add(link, "next", "a.Link");
        }
        drawn.add(link, "thread", "java.lang.Thread", Verdict.NOT_SERIALIZABLE, Fate.SHIPPED, true, false);

        assertThat(Drawn.write(Format.EXPLAIN, drawn.closure(1))).contains("(holds 49961 more, 1 NOT serializable)");
    }

    @Test
    void amongManyClosuresARepeatRefersToTheFirst() throws IOException {
        drawn.add(drawn.add(0, "limits", "a.Limits"), "least", "int");

        String text = Drawn.write(
                Format.EXPLAIN,
                IntStream.rangeClosed(1, 6).mapToObj(drawn::closure).toArray(ClosureReport[]::new));

        assertThat(text)
                .containsOnlyOnce("least: int")
                .containsOnlyOnce("Nothing is removed.")
                .contains("the same as at Stock.scala:1", "cleaner as at Stock.scala:1");
    }

    @Test
    void marksWhatElseAFieldMayHold() throws IOException {
        drawn.add(0, "store", "a.Disk");
        drawn.add(0, "store", "a.Memory");

        assertThat(Drawn.write(Format.EXPLAIN, drawn.closure(1))).contains("+- store: Disk", "\\- or store: Memory");
    }

    @Test
    void saysSoWhenThereIsNothingToExplain() throws IOException {
        assertThat(Drawn.write(Format.EXPLAIN)).startsWith("No shipped closure was found.");
    }

    @Test
    void controlCharactersStayText() throws IOException {
        assertThat(Drawn.write(Format.EXPLAIN_VERBOSE, Drawn.named("a\033[2J\rb")))
                .contains("a\\u001b[2J\\u000db")
                .doesNotContain("\033", "\r");
    }

    @Test
    void shortSpellingDropsOnlyPackages() {
        assertThat(Spelling.SHORT.text("all: java.util.Map<java.lang.String, a.b.Outer.Inner[]> of Job.run, x.y"))
                .isEqualTo("all: Map<String, Outer.Inner[]> of Job.run, x.y");
    }
}
