package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.flow.Frame;
import io.github.closureguard.flow.Moment;
import io.github.closureguard.flow.Site;
import io.github.closureguard.flow.Use;
import io.github.closureguard.graph.Edge;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule found, before it is put into words.
 *
 * @param path the way from the shipped object to the cause
 * @param problem ends the sentence that begins "Closure passed to RDD.map"
 * @param doubt why it may be harmless, which makes it a warning; empty for an error
 * @param offendingCode the read, write or call on the worker
 */
record Fault(
        Rule rule,
        List<Edge> path,
        String problem,
        String culprit,
        String doubt,
        @Nullable Site offendingCode,
        String fix) {

    static Site siteOf(Use use) {
        Moment moment = use.at();
        // An accessor's line says less than that of its caller.
        while (moment.frame().parent != null
                && moment.frame().entry == Frame.Entry.CALL
                && (!moment.frame().isChecked()
                        || moment.frame().body.isAccessor()
                        || moment.frame().method().name.startsWith("access$"))) {
            moment = new Moment(moment.frame().parent, moment.frame().site);
        }
        return new Site(moment.frame().body, moment.op());
    }
}
