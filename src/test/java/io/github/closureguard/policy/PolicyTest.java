package io.github.closureguard.policy;

import static io.github.closureguard.Findings.PRICING;
import static io.github.closureguard.Findings.at;
import static io.github.closureguard.Findings.connection;
import static io.github.closureguard.Findings.finding;
import static io.github.closureguard.Findings.request;
import static io.github.closureguard.Findings.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.closureguard.ClosureGuard;
import io.github.closureguard.Findings;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Problem;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTest {
    private static final Finding ERROR = connection(PRICING);
    private static final Finding WARNING = ERROR.withSeverity(Severity.WARNING);
    private static final Finding NOTE = ERROR.withSeverity(Severity.NOTE);
    private static final Finding NESTED = connection(at("com.shop.Pricing$Rates", "discounted", 31));

    @Test
    void aSeverityChangesItsRuleAlone() {
        Finding other = finding(Rule.LOST_STATE, PRICING, "shop.Model", false);

        Result result = result(severity(" Warning "), ERROR, other);

        assertThat(result.findings()).containsExactly(WARNING, other);
    }

    @Test
    void errorRaisesWarningsButNotNotes() {
        assertThat(result(severity("error"), WARNING, NOTE).findings()).containsExactly(ERROR, NOTE);
    }

    @Test
    void offDropsTheRule() {
        Result result = result(severity("off"), ERROR, NOTE);

        assertThat(result.findings()).isEmpty();
        assertThat(result.allowed()).isEmpty();
    }

    @Test
    void anUnknownLevelOrRuleIsRefused() {
        assertThatThrownBy(() -> result(severity("fatal"))).hasMessageContaining("error, warning, note or off");
        assertThatThrownBy(() -> result(request().severities(Map.of("lost", "off"))))
                .hasMessageContaining("no rule \"lost\"");
    }

    @ParameterizedTest
    @CsvSource({
        "com/**, true",
        "**/shop/**, true",
        "com/shop/, true",
        "com\\shop\\*, true",
        "**/Pricing$*.class, true",
        "**/Pricing.class, true",
        "**/Pricing.scala, true",
        "**/Pricing.*, true",
        "shop/**, false",
        "com/*, false",
        "**/Billing*, false"
    })
    void includesAndExcludesArePatternsOverClassFiles(String pattern, boolean matches) {
        assertThat(result(request().includes(List.of(pattern)), NESTED).findings())
                .hasSize(matches ? 1 : 0);
        assertThat(result(request().excludes(List.of(pattern)), NESTED).findings())
                .hasSize(matches ? 0 : 1);
    }

    @Test
    void anExcludeWinsOverAnInclude() {
        assertThat(result(request().includes(List.of("**")).excludes(List.of("shop/**")), ERROR, NESTED)
                        .findings())
                .containsExactly(NESTED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"com.shop.*", "com.shop.**", "com.shop.Pricing.class", "/com/**", "./com/**", "%regex[(]"})
    void anIncludeThatCouldMatchNoClassFileIsRefused(String pattern) {
        assertThatThrownBy(() -> result(request().includes(List.of(pattern))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("com/acme/**");
    }

    @ParameterizedTest
    @CsvSource({
        "Pricing, true",
        "Rates, true",
        "com.shop.Pricing$Rates, true",
        "com.shop, true",
        "Rates#discounted, true",
        "Rates.discounted, true",
        "discounted, true",
        "'#discounted', true",
        "Pric*, true",
        "Pricing.scala, true",
        "Pricing.scala:31, true",
        "shop/Pricing.scala:31, true",
        "C:\\job\\com\\shop\\Pricing.scala:31, true",
        "Pricing.scala:32, false",
        "ricing.scala:31, false",
        "Rates#other, false",
        "Price, false"
    })
    void closuresAreSelectedByClassMethodOrLine(String pattern, boolean selected) {
        assertThat(result(request().closurePattern(pattern), NESTED).findings()).hasSize(selected ? 1 : 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pricing.scala:", "Pricing.scala:x", "Pricing.scala:0", "Pricing#run()", "shop/Pricing"})
    void aMalformedSelectionIsRefused(String pattern) {
        assertThatThrownBy(() -> result(request().closurePattern(pattern))).hasMessageContaining("Pricing.scala:42");
    }

    @Test
    void theFailFlagsDecideTheOutcome() {
        assertThat(result(request(), ERROR).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(result(request().failOnError(false), ERROR).outcome()).isEqualTo(Outcome.PASSED);
        assertThat(result(request(), WARNING).outcome()).isEqualTo(Outcome.PASSED);
        assertThat(result(request().failOnWarning(true), WARNING).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(result(request().failOnWarning(true), NOTE).outcome()).isEqualTo(Outcome.PASSED);
    }

    @ParameterizedTest
    @CsvSource({
        "UNREADABLE_INPUT, false, UNREADABLE_INPUT", "INTERNAL_FAILURE, false, INTERNAL_FAILURE",
                "UNREADABLE_DEPENDENCY, false, PASSED",
        "BUDGET_SPENT, false, PASSED", "MISSING_CLASS, false, PASSED", "MISSING_CLASS, true, FAILED"
    })
    void whatWasNotCheckedFailsEvenWhenErrorsDoNot(Problem.Kind kind, boolean failOnMissingClass, Outcome outcome) {
        Request.Builder request = request().failOnError(false).failOnMissingClass(failOnMissingClass);

        assertThat(result(request, new Baseline(), List.of(new Problem(kind, "x", "y")))
                        .outcome())
                .isEqualTo(outcome);
    }

    @Test
    void aClosurePastItsBudgetIsAWarningWhereFindingsAreReported() {
        List<Problem> spent = List.of(new Problem(Problem.Kind.BUDGET_SPENT, "x", "y", Findings.PRICING));
        Request.Builder strict = request().failOnWarning(true);

        assertThat(result(request(), new Baseline(), spent).outcome()).isEqualTo(Outcome.PASSED);
        assertThat(ClosureGuard.failure(result(strict, new Baseline(), spent)))
                .isEqualTo("The closure check failed with 1 closure past its budget");
        assertThat(result(strict.includes(List.of("bank/**")), new Baseline(), spent)
                        .problems())
                .isEmpty();
        assertThat(result(strict.includes(List.of()).excludes(List.of("shop/**")), new Baseline(), spent)
                        .outcome())
                .isEqualTo(Outcome.PASSED);
    }

    private static Request.Builder severity(String level) {
        return request().severities(Map.of("non-serializable-capture", level));
    }
}
