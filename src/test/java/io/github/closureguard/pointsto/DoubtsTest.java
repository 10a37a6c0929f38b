package io.github.closureguard.pointsto;

import static io.github.closureguard.pointsto.Doubt.Kind.CUT_SHORT;
import static io.github.closureguard.pointsto.Doubt.Kind.GAP;
import static io.github.closureguard.pointsto.Doubt.Kind.GUESSED_CALL;
import static io.github.closureguard.pointsto.Doubt.Kind.IN_DEPENDENCY;
import static io.github.closureguard.pointsto.Doubt.Kind.MAY_BE_UNSET;
import static io.github.closureguard.pointsto.Doubt.Kind.STAYS_LOCAL;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Severity;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DoubtsTest {
    @Test
    void aWitnessWithoutDoubtsIsAnError() {
        assertThat(Doubts.NONE.severity()).isEqualTo(Severity.ERROR);
        assertThat(Doubts.stated("").severity()).isEqualTo(Severity.ERROR);
    }

    @ParameterizedTest
    @EnumSource
    void anyDoubtRulesAnErrorOut(Doubt.Kind kind) {
        assertThat(Doubts.of(kind).severity()).isNotEqualTo(Severity.ERROR);
    }

    @Test
    void oneDoubtAboutALinkGivesAWarningAndTwoGiveNothing() {
        assertThat(doubts(CUT_SHORT).severity()).isEqualTo(Severity.WARNING);
        assertThat(Doubts.stated("Kryo may take it").severity()).isEqualTo(Severity.WARNING);
        assertThat(doubts(CUT_SHORT, GUESSED_CALL).severity()).isNull();
    }

    @Test
    void twoDoubtsOfOneKindCountAsTheFirst() {
        Doubts both = Doubts.of(MAY_BE_UNSET, "client", null).and(Doubts.of(MAY_BE_UNSET, "codec", null));

        assertThat(both.all()).extracting(Doubt::subject).containsExactly("client");
        assertThat(both.severity()).isEqualTo(Severity.WARNING);
    }

    @Test
    void aNoteBearsOtherNotesAndOneDoubtAboutALink() {
        assertThat(doubts(IN_DEPENDENCY, STAYS_LOCAL).severity()).isEqualTo(Severity.NOTE);
        assertThat(doubts(IN_DEPENDENCY, CUT_SHORT).severity()).isEqualTo(Severity.NOTE);
        assertThat(doubts(IN_DEPENDENCY, CUT_SHORT, GUESSED_CALL).severity()).isNull();
    }

    @ParameterizedTest
    @EnumSource(names = {"GAP", "ONE_CHOICE", "UNDONE", "CONTRADICTED"})
    void someDoubtsLeaveNoFinding(Doubt.Kind kind) {
        assertThat(doubts(kind).severity()).isNull();
        assertThat(doubts(IN_DEPENDENCY, kind).severity()).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void anotherDoubtNeverStrengthensAFindingInEitherOrder(Doubt.Kind first) {
        assertThat(Doubt.Kind.values()).allSatisfy(second -> {
            assertThat(strength(doubts(first, second)))
                    .isLessThanOrEqualTo(strength(doubts(first)))
                    .isEqualTo(strength(doubts(second, first)));
        });
    }

    /** Kinds are kept as the bits of one number, so too many of them would fall together. */
    @ParameterizedTest
    @EnumSource
    void noKindIsTakenForAnother(Doubt.Kind kind) {
        assertThat(Doubt.Kind.values()).filteredOn(Doubts.of(kind)::has).containsExactly(kind);
    }

    @Test
    void doubtsKeepTheOrderInWhichTheyArose() {
        assertThat(doubts(STAYS_LOCAL, CUT_SHORT)
                        .and(doubts(MAY_BE_UNSET, STAYS_LOCAL))
                        .all())
                .extracting(Doubt::kind)
                .containsExactly(STAYS_LOCAL, CUT_SHORT, MAY_BE_UNSET);
    }

    @Test
    void doubtsThatLeaveAFindingAreFewerThanOneThatLeavesNone() {
        assertThat(Doubts.NONE.areFewerThan(doubts(CUT_SHORT))).isTrue();
        assertThat(doubts(CUT_SHORT, IN_DEPENDENCY).areFewerThan(doubts(GAP))).isTrue();
        assertThat(doubts(GAP).areFewerThan(doubts(CUT_SHORT, IN_DEPENDENCY))).isFalse();
        assertThat(doubts(CUT_SHORT).areFewerThan(doubts(GUESSED_CALL))).isFalse();
    }

    private static Doubts doubts(Doubt.Kind... kinds) {
        return Stream.of(kinds).map(Doubts::of).reduce(Doubts.NONE, Doubts::and);
    }

    private static int strength(Doubts doubts) {
        return switch (doubts.severity()) {
            case null -> 0;
            case NOTE -> 1;
            case WARNING -> 2;
            case ERROR -> 3;
        };
    }
}
