package io.github.closureguard.report;

import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The JSON that {@code data.js} reads. */
final class HtmlData {
    private HtmlData() {}

    static void write(List<Result> results, Writer out) throws IOException {
        JsonOutput.insideScript(out, generator -> {
            PageJson json = new PageJson(generator);
            json.object(() -> {
                json.name("product").text("closureguard " + Product.version());
                json.name("rules").object(() -> rules(json));
                json.name("modules").each(results, result -> new HtmlModule(result, json).write());
                json.name("texts").table();
            });
        });
    }

    private static void rules(PageJson json) {
        for (Rule rule : Rule.values()) {
            RuleHelp help = RuleHelp.of(rule);
            json.name(rule.id()).object(() -> {
                json.name("title").text(help.title());
                json.name("fault").text(help.fault());
            });
        }
    }
}
