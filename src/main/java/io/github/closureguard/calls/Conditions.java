package io.github.closureguard.calls;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.OptionRole;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Writes what a branch tests as a {@link Term}. It is shared between threads. */
public final class Conditions {
    /** A larger expression is known only by its instruction, and so equals no other. */
    private static final int TERM_SIZE = 8;

    private final Program program;
    private final Memo<Body, Map<Instruction, Term>> ofBranches = new Memo<>(this::findOfBranches);
    private final Memo<Site, Map<Instruction, Boolean>> implied = new Memo<>(this::findImplied);

    Conditions(Program program) {
        this.program = program;
    }

    /** For each branch whose outcome a caller or another branch may tell: the term that is true when it jumps. */
    public Map<Instruction, Term> of(Body body) {
        return body.branches.isEmpty() ? Map.of() : ofBranches.get(body);
    }

    private Map<Instruction, Term> findOfBranches(Body body) {
        Map<Instruction, Term> terms = new LinkedHashMap<>();
        for (Instruction branch : body.branches) {
            // A loop's test goes both ways in one run of the method.
            Term term = body.controlFlow.endsLoop(branch) ? null : jumps(body, branch, TERM_SIZE);
            if (term != null && canRecur(term)) {
                terms.put(branch, term);
            }
        }
        return terms;
    }

    /** A value that only this branch uses, such as the result of {@code hasNext()}, tells nothing elsewhere. */
    private static boolean canRecur(Term term) {
        for (Term operand : term.operands()) {
            if (!canRecur(operand)) {
                return false;
            }
        }
        return term.operator() != Term.Operator.OPAQUE
                || !(term.detail() instanceof Instruction maker)
                || maker.users().size() > 1
                || isShared(maker.users().getFirst());
    }

    private static boolean isShared(Instruction user) {
        return user.users().size() > 1
                || (user.users().size() == 1 && user.users().getFirst().users().size() > 1);
    }

    /** The ways that branches must go in a run that gets to the instruction, where two of them test the same. */
    public Map<Instruction, Boolean> impliedBy(Body body, Instruction instruction) {
        return of(body).size() < 2 ? Map.of() : implied.get(new Site(body, instruction));
    }

    private Map<Instruction, Boolean> findImplied(Site site) {
        Map<Instruction, Term> terms = of(site.body());
        Assumptions assumed = Assumptions.NONE;
        Map<Instruction, Term> others = new HashMap<>();
        for (Map.Entry<Instruction, Term> branch : terms.entrySet()) {
            Boolean way = site.body().requiredWay(branch.getKey(), site.instruction());
            if (way != null) {
                assumed = assumed.and(program, branch.getValue(), way);
            } else {
                others.put(branch.getKey(), branch.getValue());
            }
        }
        Map<Instruction, Boolean> ways = new HashMap<>();
        for (Map.Entry<Instruction, Term> branch :
                assumed.isEmpty() ? Set.<Map.Entry<Instruction, Term>>of() : others.entrySet()) {
            Boolean jumps = assumed.truthOf(program, branch.getValue());
            if (jumps != null) {
                ways.put(branch.getKey(), jumps);
            }
        }
        return Map.copyOf(ways);
    }

    /** An operand, in terms of the parameters of its own method. */
    public Term operand(Site user, int position) {
        return operand(user.body(), user.instruction(), position, TERM_SIZE);
    }

    /** What a call passes, in the terms of the outermost caller. */
    public Term argument(Site call, int position, Function<Instruction, Term> callersArguments) {
        Term term = operand(call, position).substitute(callersArguments);
        return term.size() > TERM_SIZE ? opaque(call.instruction().operand(position)) : term;
    }

    /** The term for a parameter that no caller in sight gives. */
    public static Term parameter(Instruction parameter) {
        return Term.of(Term.Operator.PARAMETER, parameter);
    }

    private Term jumps(Body body, Instruction branch, int size) {
        EnumSwitches.Case enumCase = EnumSwitches.caseOf(program, branch);
        if (enumCase != null) {
            return Term.of(
                    Term.Operator.EQUAL,
                    "",
                    operand(body, enumCase.ordinal(), 0, size - 1),
                    Term.of(Term.Operator.UNIQUE, enumCase.constant()));
        }
        Term left = operand(body, branch, 0, size - 1);
        Term right = branch.operandCount() > 1 ? operand(body, branch, 1, size - 1) : Term.NULL;
        return switch (branch.opcode()) {
            case Opcodes.IFNE, Opcodes.IFNONNULL -> left;
            case Opcodes.IFEQ, Opcodes.IFNULL -> left.negate();
            case Opcodes.IF_ICMPEQ, Opcodes.IF_ACMPEQ -> Term.of(Term.Operator.EQUAL, "", left, right);
            case Opcodes.IF_ICMPNE, Opcodes.IF_ACMPNE ->
                Term.of(Term.Operator.EQUAL, "", left, right).negate();
            case Opcodes.IFLT, Opcodes.IF_ICMPLT -> Term.of(Term.Operator.LESS, "", left, right);
            case Opcodes.IFGE, Opcodes.IF_ICMPGE ->
                Term.of(Term.Operator.LESS, "", left, right).negate();
            case Opcodes.IFGT, Opcodes.IF_ICMPGT -> Term.of(Term.Operator.LESS, "", right, left);
            default -> Term.of(Term.Operator.LESS, "", right, left).negate();
        };
    }

    private Term operand(Body body, Instruction user, int position, int size) {
        List<Instruction> makers = user.operand(position);
        Term term = null;
        if (size > 0 && makers.size() == 1) {
            term = value(body, makers.getFirst(), size);
        } else if (size > 0 && makers.size() == 2) {
            term = storedOutcome(body, makers.getFirst(), makers.get(1), size);
        }
        return term != null ? term : opaque(makers);
    }

    private static Term opaque(List<Instruction> makers) {
        return Term.of(Term.Operator.OPAQUE, makers.size() == 1 ? makers.getFirst() : makers);
    }

    /** {@code boolean remote = !local} is compiled as a branch on {@code local} that yields 1 or 0. */
    private @Nullable Term storedOutcome(Body body, Instruction first, Instruction second, int size) {
        Instruction one = first.isDefault() ? second : first;
        Instruction zero = first.isDefault() ? first : second;
        if (!Objects.equals(one.constant(), 1) || one.kind != Instruction.Kind.CONSTANT || !zero.isDefault()) {
            return null;
        }
        for (Instruction branch : body.branches) {
            Boolean way = body.requiredWay(branch, one);
            if (way != null && Objects.equals(body.requiredWay(branch, zero), !way)) {
                Term jumps = jumps(body, branch, size);
                return way ? jumps : jumps.negate();
            }
        }
        return null;
    }

    private @Nullable Term value(Body body, Instruction maker, int size) {
        return switch (maker.kind) {
            case NULL -> Term.NULL;
            case CONSTANT -> Term.constant(Objects.requireNonNull(maker.constant()));
            case PARAMETER -> parameter(maker);
            case NEW, NEW_ARRAY, LAMBDA -> Term.of(Term.Operator.OBJECT, maker);
            case CAST -> operand(body, maker, 0, size - 1);
            case INSTANCE_OF -> Term.of(Term.Operator.INSTANCE_OF, maker.type(), operand(body, maker, 0, size - 1));
            case GET_STATIC, GET_FIELD -> field(body, maker, program.linker.field(maker), size);
            case CALL -> call(body, maker, size);
            default ->
                switch (maker.opcode()) {
                    case Opcodes.IAND -> withOperands(Term.Operator.BITWISE_AND, "", body, maker, size);
                    case Opcodes.ARRAYLENGTH -> withOperands(Term.Operator.CALL, "length", body, maker, size);
                    // kotlinc writes `!flag` as `flag ^ 1`.
                    case Opcodes.IXOR ->
                        Objects.equals(maker.maker(1).constant(), 1)
                                        && maker.maker(0).type().equals("boolean")
                                ? operand(body, maker, 0, size - 1).negate()
                                : null;
                    default -> null;
                };
        };
    }

    private @Nullable Term field(Body body, Instruction read, @Nullable FieldInfo field, int size) {
        if (field == null) {
            return null;
        }
        if (field.has(Opcodes.ACC_ENUM)
                || (field.isStatic() && Synthetics.isSingletonField(field.owner.name, field.name, field.type()))) {
            return Term.of(Term.Operator.UNIQUE, field);
        }
        return mayChangeIn(body.method, field) ? null : withOperands(Term.Operator.FIELD, field, body, read, size);
    }

    private boolean mayChangeIn(MethodInfo method, FieldInfo field) {
        if (field.isFinal()) {
            return false;
        }
        for (MethodInfo writer : program.accesses.writers(field)) {
            if (writer == method || (!writer.isConstructor() && method.uses(writer.name, writer.descriptor))) {
                return true;
            }
        }
        return field.has(Opcodes.ACC_VOLATILE);
    }

    private @Nullable Term call(Body body, Instruction call, int size) {
        int passedOn = program.resolver.returnedOperand(call);
        if (passedOn >= 0) {
            return operand(body, call, passedOn, size - 1);
        }
        CallModel model = program.linker.model(call);
        OptionRole role = model.optionRole();
        if (role != null && role != OptionRole.IF_SOME && role != OptionRole.IF_NONE) {
            Term last = call.operandCount() == 0 ? Term.NULL : operand(body, call, call.operandCount() - 1, size - 1);
            return switch (role) {
                case SOME -> Term.of(Term.Operator.OPTION, call.type(), Term.TRUE);
                case NONE -> Term.of(Term.Operator.OPTION, call.type(), Term.NULL);
                case OF_NULLABLE -> Term.of(Term.Operator.OPTION, call.type(), last);
                case IS_SOME -> last.isPresent();
                default -> last.isPresent().negate();
            };
        }
        if (model.is(Keyword.PURE) || (call.name().equals("equals") && call.operandCount() == 2)) {
            boolean compares = call.operandCount() == 2
                    && (call.name().equals("equals") || call.name().equals("areEqual"));
            return withOperands(
                    compares ? Term.Operator.EQUAL : Term.Operator.CALL, compares ? "" : call.name(), body, call, size);
        }
        Instruction returned = returnedByGetter(call);
        if (returned == null) {
            return null;
        }
        return returned.kind == Instruction.Kind.GET_FIELD
                ? field(body, call, program.linker.field(returned), size)
                : value(body, returned, size);
    }

    /** The field that an instruction reads, itself or through a getter; null if it does something else. */
    public @Nullable FieldInfo fieldReadBy(Instruction instruction) {
        Instruction read = instruction.kind == Instruction.Kind.CALL ? returnedByGetter(instruction) : instruction;
        return read != null && (read.kind == Instruction.Kind.GET_FIELD || read.kind == Instruction.Kind.GET_STATIC)
                ? program.linker.field(read)
                : null;
    }

    /** For a call of a method that only returns a field or a constant, the instruction that yields that. */
    private @Nullable Instruction returnedByGetter(Instruction call) {
        boolean mayBeGetter = call.descriptor().startsWith("()") || Synthetics.isDefaultArgument(call.name());
        MethodInfo target =
                mayBeGetter && !program.libraries.isLibrary(call.owner()) ? program.resolver.fixedTarget(call) : null;
        Body getter = target == null || target.references().size() > 1 ? null : program.bodies.of(target);
        if (getter == null
                || getter.instructions.size() != 2
                || getter.returns().isEmpty()) {
            return null;
        }
        Instruction returned = getter.instructions.getFirst();
        return returned.kind == Instruction.Kind.GET_FIELD
                        || (returned.operandCount() == 0 && returned.kind != Instruction.Kind.CALL)
                ? returned
                : null;
    }

    private Term withOperands(Term.Operator operator, Object detail, Body body, Instruction user, int size) {
        int count = detail instanceof FieldInfo field && field.isStatic() ? 0 : user.operandCount();
        List<Term> operands = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            operands.add(operand(body, user, i, (size - 1) / count));
        }
        return new Term(operator, detail, operands);
    }
}
