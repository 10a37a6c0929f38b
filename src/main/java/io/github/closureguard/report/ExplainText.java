package io.github.closureguard.report;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.ClosureReport.Shipment;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.report.ClosureFacts.Fact;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The cleaning analysis as text. The more closures there are, the less is said of each. */
final class ExplainText {
    private static final int FEW_CLOSURES = 5;
    private static final int BRANCHES_AMONG_MANY = 4;
    private static final int BRANCHES_AMONG_FEW = 40;
    private static final int BRANCHES_IF_VERBOSE = 400;
    private static final int LABEL_WIDTH = 9;

    private final Writer out;
    private final Spelling spelling;
    private final Standings standings;
    private final boolean brief;
    private final int branches;

    /** Where in the current source file a sentence or a tree was first printed. */
    private final Map<String, String> printedAt = new HashMap<>();

    private ExplainText(Result result, Spelling spelling, Writer out) {
        this.out = out;
        this.spelling = spelling;
        standings = new Standings(result);
        brief = spelling == Spelling.SHORT && result.closures().size() > FEW_CLOSURES;
        if (spelling == Spelling.FULL) {
            branches = BRANCHES_IF_VERBOSE;
        } else {
            branches = brief ? BRANCHES_AMONG_MANY : BRANCHES_AMONG_FEW;
        }
    }

    static void write(Result result, Spelling spelling, Writer out) throws IOException {
        ExplainText text = new ExplainText(result, spelling, out);
        String file = "";
        for (ClosureReport closure : result.closures()) {
            if (!closure.location().sourcePath().equals(file)) {
                file = closure.location().sourcePath();
                text.printedAt.clear();
            }
            text.explain(closure);
        }
        if (result.closures().isEmpty()) {
            text.line(whyEmpty(result.request()));
        } else if (text.brief) {
            text.line("Select a closure, as in "
                    + Spelling.position(result.closures().getFirst().location()) + ", to see more of it.");
        }
    }

    /** What to say in place of closures. */
    static String whyEmpty(Request request) {
        boolean all = request.closures() == Request.Closures.ALL;
        String pattern = request.closurePattern();
        return (all ? "No closure " : "No shipped closure ")
                + (pattern == null ? "was found." : "matches " + pattern + ".")
                + (all ? "" : " Verbose output also lists those that stay local.");
    }

    private void explain(ClosureReport closure) throws IOException {
        ClosureFacts facts = new ClosureFacts(closure, spelling);
        String position = Spelling.position(closure.location());
        line(position + "  " + closure.subject() + " (" + closure.shape() + ")");
        print(brief ? abridged(facts.anatomy(), closure) : facts.anatomy());
        // Sinks that do the same to the closure share one account of it.
        Map<List<String>, List<Shipment>> alike = new LinkedHashMap<>();
        for (Shipment shipment : closure.shipments()) {
            List<String> account = new ArrayList<>(List.of(shipment.cleaning()));
            account.addAll(TreeText.lines(shipment.graph(), spelling, branches));
            alike.computeIfAbsent(account, _ -> new ArrayList<>()).add(shipment);
        }
        for (Map.Entry<List<String>, List<Shipment>> group : alike.entrySet()) {
            List<String> account = group.getKey();
            Shipment first = group.getValue().getFirst();
            printSinks(group.getValue(), facts, position);
            print(facts.cleaning(first));
            printTree(account.subList(1, account.size()), position);
            if (!brief || !SizeText.mark(first.graph().size()).isEmpty()) {
                print(facts.weight(first));
            }
            if (!brief || !first.change().isEmpty()) {
                print(facts.advice(first));
            }
            printFindings(group.getValue());
        }
        line("");
    }

    /** Leaves out the fields of a shipped closure, which its tree shows, and the one method of a plain function. */
    private static List<Fact> abridged(List<Fact> anatomy, ClosureReport closure) {
        List<Fact> kept = new ArrayList<>(anatomy);
        kept.removeIf(
                fact -> (fact.label().equals("Fields") && !closure.shipments().isEmpty())
                        || (fact.label().equals("Methods") && !fact.text().contains(", ")));
        return kept;
    }

    private void printSinks(List<Shipment> shipments, ClosureFacts facts, String position) throws IOException {
        String cleaning = shipments.getFirst().cleaning();
        String earlier = brief ? printedAt.putIfAbsent(cleaning, position) : null;
        for (String route : shipments.stream().map(facts::route).distinct().toList()) {
            print("Sink", route + (earlier == null ? "" : "; cleaner as at " + earlier));
        }
        if (earlier == null) {
            print("Cleaner", cleaning);
        }
    }

    private void printTree(List<String> tree, String position) throws IOException {
        String earlier = brief && tree.size() > 1 ? printedAt.putIfAbsent(String.join("\n", tree), position) : null;
        if (tree.isEmpty() || earlier != null) {
            print("Ships", tree.isEmpty() ? "only itself" : "the same as at " + earlier);
            return;
        }
        for (int i = 0; i < tree.size(); i++) {
            line(label(i == 0 ? "Ships" : "", LABEL_WIDTH - TreeText.FLAG_WIDTH) + tree.get(i));
        }
    }

    private void printFindings(List<Shipment> shipments) throws IOException {
        Set<String> causes = new HashSet<>();
        for (Shipment shipment : shipments) {
            for (Finding finding : shipment.findings()) {
                if (causes.add(Standings.key(finding))) {
                    String message = brief ? "" : ": " + finding.message();
                    print(
                            "Finding",
                            standings.wordFor(finding) + message + " ["
                                    + finding.rule().id() + "]");
                }
            }
        }
    }

    private void print(List<Fact> facts) throws IOException {
        for (Fact fact : facts) {
            print(fact.label(), fact.text());
        }
    }

    private void print(String label, String text) throws IOException {
        line(label(label, LABEL_WIDTH) + text);
    }

    private static String label(String label, int width) {
        return "  " + label + " ".repeat(width - label.length());
    }

    private void line(String text) throws IOException {
        out.write(Words.printable(text));
        out.write('\n');
    }
}
