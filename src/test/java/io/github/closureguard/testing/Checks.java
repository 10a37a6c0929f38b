package io.github.closureguard.testing;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import java.nio.file.Path;
import java.util.List;

/** The product, as tests call it. */
public final class Checks {
    private Checks() {}

    public static Request.Builder of(Path... inputs) {
        return Request.builder().inputs(List.of(inputs));
    }

    public static Result check(Path... inputs) {
        return check(of(inputs));
    }

    public static Result check(Request.Builder request) {
        try (ClosureGuard guard = new ClosureGuard()) {
            return guard.check(request.build());
        }
    }

    /** Each finding in the form {@code shop/Pricing.java:12 ERROR lost-state}. */
    public static List<String> verdicts(Result result) {
        return result.findings().stream().map(Checks::verdict).toList();
    }

    private static String verdict(Finding finding) {
        return "%s:%d %s %s"
                .formatted(
                        finding.location().sourcePath(),
                        finding.location().line(),
                        finding.severity(),
                        finding.rule().id());
    }
}
