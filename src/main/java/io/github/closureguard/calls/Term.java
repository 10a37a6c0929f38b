package io.github.closureguard.calls;

import io.github.closureguard.ir.Instruction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An expression that a branch tests. Equal terms have equal values, so that two tests of one flag go the same way.
 *
 * @param detail the constant, instruction, field, type or method name that goes with the operator
 */
public record Term(Operator operator, Object detail, List<Term> operands) {
    static final Term TRUE = constant(1);
    static final Term NULL = constant(0);

    public enum Operator {
        /** A number or a text. Null and false are zero. */
        CONSTANT,
        /** A new object or a lambda, by its instruction. */
        OBJECT,
        /** An enum constant or a singleton, by its field. */
        UNIQUE,
        PARAMETER,
        /** A value that is known only by the instructions that make it. */
        OPAQUE,
        /** A field that does not change meanwhile. */
        FIELD,
        /** A method whose result depends on its arguments alone. */
        CALL,
        /** An optional value that is present if its operand is not null. */
        OPTION,
        IS_PRESENT,
        INSTANCE_OF,
        EQUAL,
        LESS,
        BITWISE_AND,
        NOT
    }

    static Term constant(Object value) {
        return of(Operator.CONSTANT, value);
    }

    static Term of(Operator operator, Object detail, Term... operands) {
        return new Term(operator, detail, List.of(operands));
    }

    Term negate() {
        return of(Operator.NOT, "", this);
    }

    Term operand(int position) {
        return operands.get(position);
    }

    /** Whether it is, or has in it, a term with this operator. */
    public boolean has(Operator wanted) {
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i).has(wanted)) {
                return true;
            }
        }
        return operator == wanted;
    }

    int size() {
        int size = 1;
        for (Term operand : operands) {
            size += operand.size();
        }
        return size;
    }

    /** Puts what a caller passes in the place of each parameter. */
    public Term substitute(Function<Instruction, Term> arguments) {
        if (operator == Operator.PARAMETER) {
            return arguments.apply((Instruction) detail);
        }
        List<Term> replaced = new ArrayList<>(operands.size());
        for (Term operand : operands) {
            replaced.add(operand.substitute(arguments));
        }
        return operands.isEmpty() ? this : new Term(operator, detail, replaced);
    }

    // The methods that a record gets by default are linked on first use, which takes longer than a small check.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Term term
                && operator == term.operator
                && detail.equals(term.detail)
                && operands.equals(term.operands);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * operator.name().hashCode() + detail.hashCode()) + operands.hashCode();
    }

    /** The test whether this optional value is present. */
    public Term isPresent() {
        return of(Operator.IS_PRESENT, "", this);
    }
}
