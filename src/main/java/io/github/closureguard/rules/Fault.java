package io.github.closureguard.rules;

import io.github.closureguard.api.Remedy;
import io.github.closureguard.api.Rule;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.ir.Site;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.Use;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule found, before it is put into words.
 *
 * @param path the way from the shipped object to the cause
 * @param problem ends the sentence that begins "Closure passed to RDD.map"
 * @param doubts why it may be harmless
 * @param offendingCode the read, write or call on the worker
 */
record Fault(
        Rule rule,
        List<Edge> path,
        String problem,
        String culprit,
        Doubts doubts,
        @Nullable Site offendingCode,
        String fix,
        Remedy remedy) {

    /** One that no edit removes. */
    Fault(
            Rule rule,
            List<Edge> path,
            String problem,
            String culprit,
            Doubts doubts,
            @Nullable Site offendingCode,
            String fix) {
        this(rule, path, problem, culprit, doubts, offendingCode, fix, Remedy.BY_HAND);
    }

    static Site siteOf(Use use) {
        ProgramPoint point = use.at();
        // An accessor's line says less than that of its caller.
        while (point.context().parent != null
                && point.context().entry == Context.Entry.CALL
                && (!point.context().isChecked() || point.context().body.isAccessor() || Steps.isGenerated(point))) {
            point = new ProgramPoint(point.context().parent, point.context().site);
        }
        return new Site(point.context().body, point.instruction());
    }

    Fault doubted(Doubts more) {
        return new Fault(rule, path, problem, culprit, more.and(doubts), offendingCode, fix, remedy);
    }
}
