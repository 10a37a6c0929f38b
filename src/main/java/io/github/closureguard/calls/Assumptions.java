package io.github.closureguard.calls;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.OptionRole;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The outcomes of tests that must hold for a call chain to be taken, and what follows from them and from constants. */
public final class Assumptions {
    public static final Assumptions NONE = new Assumptions(Map.of());

    /** Whether each term is something other than null, zero or false. */
    private final Map<Term, Boolean> facts;

    private Assumptions(Map<Term, Boolean> facts) {
        this.facts = facts;
    }

    public static Assumptions of(Program program, CallChain chain) {
        Map<Term, Boolean> facts = new HashMap<>();
        Map<Instruction, Term> arguments = new HashMap<>();
        Function<Instruction, Term> given =
                parameter -> arguments.getOrDefault(parameter, Conditions.parameter(parameter));
        for (CallChain step = chain; step != null; step = step.rest) {
            for (Map.Entry<Instruction, Term> branch :
                    program.conditions.of(step.body).entrySet()) {
                Boolean way = step.body.requiredWay(branch.getKey(), step.site);
                if (way != null) {
                    assume(program, branch.getValue().substitute(given), way, facts);
                }
            }
            if (step.rest != null && step.link != CallChain.Link.OBJECT) {
                List<Instruction> parameters = step.rest.body.parameters;
                for (int i = 0; i < Math.min(parameters.size(), step.site.operandCount()); i++) {
                    arguments.put(
                            parameters.get(i), program.conditions.argument(new Site(step.body, step.site), i, given));
                }
            }
        }
        return facts.isEmpty() ? NONE : new Assumptions(facts);
    }

    /** These, and that a term has this truth. */
    public Assumptions and(Program program, Term term, boolean truth) {
        Map<Term, Boolean> more = new HashMap<>(facts);
        assume(program, term, truth, more);
        return new Assumptions(more);
    }

    private static void assume(Program program, Term term, boolean truth, Map<Term, Boolean> facts) {
        if (term.operator() == Term.Operator.NOT) {
            assume(program, term.operand(0), !truth, facts);
        } else if (new Assumptions(facts).truthOf(program, term) == null) {
            facts.put(term, truth);
        }
    }

    public boolean isEmpty() {
        return facts.isEmpty();
    }

    public boolean imply(Assumptions others) {
        return facts.entrySet().containsAll(others.facts.entrySet());
    }

    /** Those that speak of parameters, and so may be borne out or refuted by a caller. */
    public Assumptions aboutParameters() {
        Map<Term, Boolean> kept = new HashMap<>(facts);
        kept.keySet()
                .removeIf(term -> !term.has(Term.Operator.PARAMETER)
                        || term.has(Term.Operator.OPAQUE)
                        || term.has(Term.Operator.FIELD));
        return kept.isEmpty() ? NONE : new Assumptions(kept);
    }

    /** Whether the term is something other than null, zero or false; null if that is not known. */
    public @Nullable Boolean truthOf(Program program, Term term) {
        Boolean assumed = facts.get(term);
        if (assumed != null) {
            return assumed;
        }
        return switch (term.operator()) {
            case CONSTANT -> !(term.detail() instanceof Number number && number.doubleValue() == 0);
            case OBJECT, UNIQUE, OPTION -> true;
            case NOT -> not(truthOf(program, term.operand(0)));
            case IS_PRESENT -> isPresent(program, term.operand(0));
            case INSTANCE_OF -> isInstance(program, term.operand(0), (String) term.detail());
            case EQUAL -> areEqual(program, hashed(term.operand(0)), term.operand(1));
            case LESS, BITWISE_AND -> compute(term);
            default -> null;
        };
    }

    /** A switch on a string starts with one on its hash code. */
    private static Term hashed(Term term) {
        return term.operator() == Term.Operator.CALL
                        && term.detail().equals("hashCode")
                        && term.operand(0).detail() instanceof String text
                        && term.operand(0).operator() == Term.Operator.CONSTANT
                ? Term.constant(text.hashCode())
                : term;
    }

    private static @Nullable Boolean not(@Nullable Boolean truth) {
        return truth == null ? null : !truth;
    }

    private static @Nullable Boolean compute(Term term) {
        if (term.operand(0).detail() instanceof Integer left && term.operand(1).detail() instanceof Integer right) {
            return term.operator() == Term.Operator.LESS ? left < right : (left & right) != 0;
        }
        return null;
    }

    private @Nullable Boolean isPresent(Program program, Term option) {
        if (option.operator() == Term.Operator.OPTION) {
            return truthOf(program, option.operand(0));
        }
        String type = classOf(option);
        return type == null ? null : isPresent(program, type);
    }

    /** What the class of an optional value tells: {@code Some} is present, and {@code None} is not. */
    public static @Nullable Boolean isPresent(Program program, String type) {
        OptionRole role =
                program.models.call(type, MethodInfo.CONSTRUCTOR, "()V").optionRole();
        return role == null ? null : role == OptionRole.SOME;
    }

    private @Nullable Boolean isInstance(Program program, Term value, String tested) {
        if (Boolean.FALSE.equals(truthOf(program, value))) {
            return false;
        }
        if (value.operator() == Term.Operator.OPTION) {
            Boolean wanted = isPresent(program, tested);
            Boolean present = isPresent(program, value);
            return (wanted == null || present == null) ? null : wanted.equals(present);
        }
        String type = classOf(value);
        return type == null ? null : program.hierarchy.isSubtype(type, tested);
    }

    private static @Nullable String classOf(Term value) {
        if (value.operator() == Term.Operator.UNIQUE && value.detail() instanceof FieldInfo field) {
            return field.type();
        }
        return value.operator() == Term.Operator.OBJECT
                        && value.detail() instanceof Instruction made
                        && made.lambda() == null
                ? made.type()
                : null;
    }

    private @Nullable Boolean areEqual(Program program, Term left, Term right) {
        if (isLiteral(left) && isLiteral(right)) {
            return left.equals(right);
        }
        Boolean leftPresent = isPresent(program, left);
        Boolean rightPresent = isPresent(program, right);
        if (leftPresent != null && rightPresent != null && !(leftPresent && rightPresent)) {
            return leftPresent.equals(rightPresent);
        }
        // After `mode == LOCAL`, a test for another constant fails.
        for (Map.Entry<Term, Boolean> fact : facts.entrySet()) {
            List<Term> sides = fact.getKey().operands();
            if (fact.getKey().operator() == Term.Operator.EQUAL && sides.contains(isLiteral(left) ? right : left)) {
                Term literal = isLiteral(left) ? left : right;
                if (sides.contains(literal)) {
                    return fact.getValue();
                } else if (fact.getValue()
                        && isLiteral(literal)
                        && (isLiteral(sides.getFirst()) || isLiteral(sides.get(1)))) {
                    return false;
                }
            }
        }
        return null;
    }

    private static boolean isLiteral(Term term) {
        return term.operator() == Term.Operator.CONSTANT || term.operator() == Term.Operator.UNIQUE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Assumptions assumptions && facts.equals(assumptions.facts);
    }

    @Override
    public int hashCode() {
        return facts.hashCode();
    }

    /** Whether they say that this field is null, or an empty option. */
    public boolean showEmpty(Program program, FieldInfo field) {
        for (Map.Entry<Term, Boolean> fact : facts.entrySet()) {
            Term term = fact.getKey();
            boolean asksForContent = term.operator() == Term.Operator.IS_PRESENT
                    || (term.operator() == Term.Operator.INSTANCE_OF
                            && Boolean.TRUE.equals(isPresent(program, (String) term.detail())));
            Term tested = asksForContent ? term.operand(0) : term;
            if (!fact.getValue() && tested.detail() == field) {
                return true;
            }
        }
        return false;
    }
}
