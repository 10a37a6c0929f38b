package io.github.closureguard.policy;

import static io.github.closureguard.Findings.PRICING;
import static io.github.closureguard.Findings.at;
import static io.github.closureguard.Findings.connection;
import static io.github.closureguard.Findings.finding;
import static io.github.closureguard.Findings.holding;
import static io.github.closureguard.Findings.request;
import static io.github.closureguard.Findings.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.closureguard.api.Allowance;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.api.Outcome;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Rule;
import io.github.closureguard.api.Severity;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllowedCaptureTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            'shop.Pricing',              shop.Pricing,        true
            'shop.Pricing#discounted',   shop.Pricing,        true
            '  shop.Pricing#disc* ',     shop.Pricing,        true
            'shop.Pricing$#discounted',  shop.Pricing,        true
            'Pricing.discounted',        shop.Pricing,        true
            'shop.*',                    shop.deep.Pricing,   true
            '*#discounted',              shop.Pricing,        true
            'shop.Outer.Inner',          shop.Outer$Inner,    true
            'shop.Outer$Inner',          shop.Outer$Inner,    true
            'shop.Outer$Inner$',         shop.Outer$Inner,    true
            'shop.Outer',                shop.Outer$Inner,    false
            'shop.Pricing#discount',     shop.Pricing,        false
            'shop.Pricing',              shop.PricingTest,    false
            'shop.Pricing',              old.shop.Pricing,    false
            'Pricing',                   shop.OldPricing,     false
            '*counted',                  shop.Pricing,        false
            """)
    void inNamesAClassOrAMethodAsInSource(String in, String className, boolean allowed) {
        assertThat(allows(new Allowance(in, null, null, null, false), connection(at(className, "discounted", 3))))
                .isEqualTo(allowed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop.Pricing#<init>", "shop.Pricing#new"})
    void aConstructorHasTwoNames(String in) {
        assertThat(allows(new Allowance(in, null, null, null, false), connection(at("shop.Pricing", "<init>", 3))))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "java.sql.Connection, true",
        "Connection, true",
        "shop.Audit$Log, true",
        "java.sql.*, true",
        "log.Sink, true",
        "log.*, false",
        "java.lang.Object, false",
        "java.io.Serializable, false",
        "java.sql.Statement, false"
    })
    void typeNamesAnyHopOrASupertypeThatSetsItApart(String type, boolean allowed) {
        assertThat(allows(new Allowance(null, type, null, null, false), connection(PRICING)))
                .isEqualTo(allowed);
    }

    @Test
    void typeAlsoNamesAShippedObjectThatIsItselfTheCause() {
        Finding root = new Finding(
                Rule.NON_SERIALIZABLE_CAPTURE,
                Severity.ERROR,
                PRICING,
                "",
                "",
                "",
                List.of(),
                "shop.Task",
                null,
                "",
                false);

        assertThat(allows(new Allowance(null, "shop.Task", null, null, false), root))
                .isTrue();
        assertThat(allows(new Allowance(null, "shop.Other", null, null, false), root))
                .isFalse();
    }

    @Test
    void allThatIsGivenMustMatch() {
        Finding finding = connection(PRICING);
        assertThat(allows(new Allowance("Pricing", "Connection", "non-serializable-capture", "", false), finding))
                .isTrue();
        assertThat(allows(new Allowance("Pricing", "Connection", "lost-state", "", false), finding))
                .isFalse();
        assertThat(allows(new Allowance("Pricing", "Socket", "non-serializable-capture", "", false), finding))
                .isFalse();
        assertThat(allows(new Allowance("Billing", "Connection", "non-serializable-capture", "", false), finding))
                .isFalse();
    }

    @Test
    void anotherBadPathInTheSameClosureIsStillReported() {
        Finding socket = holding(PRICING, "java.net.Socket");
        Allowance allowance = new Allowance("shop.Pricing", "java.sql.Connection", null, null, false);

        Result result = result(request().allowances(List.of(allowance)), connection(PRICING), socket);

        assertThat(result.findings()).containsExactly(socket);
        assertThat(result.allowed()).containsExactly(connection(PRICING));
    }

    @Test
    void anAnnotatedFindingIsAllowed() {
        Result result = result(request(), finding(Rule.LOST_STATE, PRICING, "shop.Model", true));

        assertThat(result.allowed()).hasSize(1);
        assertThat(result.outcome()).isEqualTo(Outcome.PASSED);
    }

    @Test
    void anEntryThatMatchesNothingIsReportedUnlessInherited() {
        Allowance own = new Allowance("shop.Gone", null, null, null, false);
        Allowance inherited = new Allowance("shop.Elsewhere", null, null, null, true);
        Allowance used = new Allowance("shop.Pricing", null, null, null, false);
        Allowance overlapping = new Allowance(null, "Connection", null, null, false);

        Result result = result(request().allowances(List.of(own, inherited, used, overlapping)), connection(PRICING));

        assertThat(result.unusedAllowances()).containsExactly(own);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                     |                |            | would allow everything
            ' '                      | ''             |            | would allow everything
            *                        |                |            | would allow everything
            *.*#*                    | **             |            | would allow everything
            shop/Pricing             |                |            | Write `in` as
            shop.Pricing#            |                |            | Write `in` as
            '#run'                   |                |            | Write `in` as
            shop.Pricing#run(int)    |                |            | Write `in` as
            shop.Pricing::run        |                |            | Write `in` as
            shop.A, shop.B           |                |            | Write `in` as
                                     | List<String>   |            | Write `type` as
                                     | shop.Model#x   |            | Write `type` as
            shop.Pricing             |                | lost-sate  | The rules are non-serializable-capture,
            """)
    void aBadEntryIsRefusedWithHowToWriteIt(String in, String type, String rule, String advice) {
        assertThatThrownBy(() -> allows(new Allowance(in, type, rule, "why", true), connection(PRICING)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(advice);
    }

    private static boolean allows(Allowance allowance, Finding finding) {
        return result(request().allowances(List.of(allowance)), finding)
                .allowed()
                .contains(finding);
    }
}
