package io.github.closureguard.weight;

import io.github.closureguard.calls.Assumptions;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Length;
import io.github.closureguard.models.Sizes;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.Limit;
import io.github.closureguard.pointsto.PointsToSolver;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.StoredValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** How many elements an array or a collection has, and what value a number has, by the code that makes it. */
public final class Lengths {
    /** A collection or an array that is copied more often than this is not taken for its original. */
    private static final int COPIES = 40;

    final Repetitions repetitions;
    private final PointsToSolver solver;
    private final Program program;
    private final Map<List<Object>, Count> known = new HashMap<>();
    private int depth;

    Lengths(PointsToSolver solver) {
        this.solver = solver;
        program = solver.program;
        repetitions = new Repetitions(solver, this);
    }

    /** Whether an untraced object comes from a call that the models give a length for. */
    public static boolean isModelled(Program program, AbstractObject value) {
        return value.origin != null && model(program, value.origin.instruction()) != null;
    }

    static @Nullable Length model(Program program, Instruction call) {
        return call.kind == Instruction.Kind.CALL
                ? program.models.sizes.length(call.owner(), call.name(), call.descriptor())
                : null;
    }

    Count ofOperand(ProgramPoint user, int position) {
        return position < 0 || position >= user.instruction().operandCount()
                ? Count.UNKNOWN
                : ofAny(solver.operand(user.context(), user.instruction(), position), user);
    }

    private Count ofAny(List<AbstractObject> values, ProgramPoint at) {
        Count any = null;
        for (AbstractObject value : values) {
            any = of(value, at).or(any);
        }
        return any == null ? Count.UNKNOWN : any;
    }

    Count of(AbstractObject value, ProgramPoint at) {
        ProgramPoint origin = value.origin;
        if (value.kind == AbstractObject.Kind.NULL
                || (value.kind == AbstractObject.Kind.SINGLETON && program.libraries.isLibrary(value.type()))) {
            return Count.ZERO;
        } else if (origin == null
                || value.isGap()
                || solver.budget.isPast(Limit.NESTED_LENGTHS, depth)
                || solver.budget.isPast(Limit.OBJECTS, known.size())) {
            return Count.UNKNOWN;
        }
        // What depends on itself, as in a loop, stays unknown.
        List<Object> question = List.of(value.undoubted, at);
        Count count = known.putIfAbsent(question, Count.UNKNOWN);
        if (count == null) {
            depth++;
            count = whenMade(value, origin);
            // Distinct numbers may well be given the same key.
            count = program.models.sizes.sortOf(value.type()) == Sizes.Sort.MAP ? count.withDistinct(false) : count;
            if (program.models.speaksOf(value.type(), Keyword.ADDS) && !Types.isArray(value.type())) {
                count = new Additions(solver, this, value).apply(count, origin, at);
            }
            count = count.distinct() || !dropsDuplicates(value.type()) ? count : count.downTo(1);
            depth--;
            known.put(question, count);
        }
        return count;
    }

    /** The collection, and those whose storage it may share. An array shares with none. */
    Set<AbstractObject> sourcesOf(AbstractObject collection) {
        List<AbstractObject> sources = new ArrayList<>(List.of(collection.identity));
        for (int i = 0; i < Math.min(sources.size(), COPIES); i++) {
            ProgramPoint origin = sources.get(i).origin;
            Instruction call = origin == null ? null : origin.instruction().completion();
            Length length = call == null || Types.isArray(collection.type()) ? null : model(program, call);
            if (origin == null || call == null || length == null || length.elements() == Length.Elements.OTHER) {
                continue;
            }
            for (Length.Term term : length.terms()) {
                int position = call.operandOf(term.first());
                if (term.kind() == Length.Kind.OPERAND && position >= 0 && position < call.operandCount()) {
                    solver.operand(origin.context(), call, position).stream()
                            .filter(source -> source.kind != AbstractObject.Kind.SINGLETON)
                            .forEach(source -> sources.add(source.identity));
                }
            }
        }
        return new HashSet<>(sources);
    }

    boolean dropsDuplicates(String type) {
        Sizes.Sort sort = program.models.sizes.sortOf(type);
        return sort == Sizes.Sort.SET || sort == Sizes.Sort.MAP;
    }

    /** The length of each element of an array of arrays that is made in one go; null for any other object. */
    @Nullable
    Count ofDimension(AbstractObject array, int dimension) {
        ProgramPoint made = array.origin == null ? null : outermostModelled(array.origin);
        if (made == null) {
            return null;
        }
        Length length = model(program, made.instruction());
        if (length != null) {
            return dimension == 1 && !length.inner().isEmpty() ? sum(made, length.inner()) : null;
        }
        return made.instruction().kind == Instruction.Kind.NEW_ARRAY
                        && dimension < made.instruction().operandCount()
                ? ofOperand(made, dimension)
                : null;
    }

    /** A model of a library's method says more than the allocation inside it. */
    private ProgramPoint outermostModelled(ProgramPoint origin) {
        ProgramPoint found = origin;
        ProgramPoint call = origin;
        while (call != null && !call.context().isChecked()) {
            call = call.caller();
            found = call != null && model(program, call.instruction()) != null ? call : found;
        }
        return found;
    }

    private Count whenMade(AbstractObject value, ProgramPoint origin) {
        ProgramPoint at = outermostModelled(origin);
        Instruction made = at.instruction();
        return switch (made.kind) {
            case CONSTANT ->
                made.constant() instanceof Integer || made.constant() instanceof Long
                        ? Count.of(Math.max(
                                -Count.ENDLESS, Math.min(((Number) made.constant()).longValue(), Count.ENDLESS)))
                        : Count.UNKNOWN;
            case NEW_ARRAY -> ofOperand(at, 0);
            case NEW -> ofConstructed(value, new ProgramPoint(at.context(), made.completion()));
            case CALL -> ofResult(at);
            case GET_FIELD, GET_STATIC -> Types.isPrimitive(made.type()) ? ofNumberField(at) : Count.UNKNOWN;
            case OTHER -> ofArithmetic(at);
            default -> Count.UNKNOWN;
        };
    }

    private Count ofConstructed(AbstractObject value, ProgramPoint constructor) {
        Count modelled = byModel(constructor);
        if (modelled != null) {
            return modelled;
        }
        return program.models.speaksOf(value.type(), Keyword.ADDS) ? Count.ZERO : Count.UNKNOWN;
    }

    /** Null if no model gives a length for the call. */
    @Nullable
    Count byModel(ProgramPoint call) {
        Length length = model(program, call.instruction());
        if (length == null) {
            return null;
        }
        Count count = sum(call, length.terms());
        return switch (length.elements()) {
            case SAME -> count;
            case OTHER -> count.withDistinct(false);
            case SOME -> count.downTo(0);
        };
    }

    private Count sum(ProgramPoint call, List<Length.Term> terms) {
        Instruction instruction = call.instruction();
        Count sum = Count.ZERO;
        for (Length.Term term : terms) {
            int first = instruction.operandOf(term.first());
            sum = sum.plus(
                    switch (term.kind()) {
                        case NUMBER -> Count.of(term.first());
                        case OPERAND -> ofOperand(call, first);
                        case ARGUMENTS -> ofArguments(call, term.first());
                        case UNTIL, THROUGH ->
                            Count.between(
                                    ofOperand(call, first),
                                    ofOperand(call, instruction.operandOf(term.second())),
                                    term.kind() == Length.Kind.THROUGH);
                        case DATA -> Count.ofData(call);
                    });
        }
        return sum;
    }

    /** An array at the end holds the rest of the arguments. */
    private Count ofArguments(ProgramPoint call, int perElement) {
        Type[] parameters = Type.getArgumentTypes(call.instruction().descriptor());
        int last = parameters.length - 1;
        if (last >= 0 && parameters[last].getSort() == Type.ARRAY) {
            return Count.of(last).plus(ofOperand(call, call.instruction().operandOf(last)));
        }
        return Count.of(parameters.length / perElement);
    }

    private Count ofResult(ProgramPoint at) {
        Instruction call = at.instruction();
        Count count = byModel(at);
        if (count != null) {
            return count;
        } else if (program.libraries.isLibrary(call.owner())) {
            return Types.isArray(call.type()) || program.models.is(call.type(), Keyword.CONTAINER)
                    ? dataAmongOperands(at)
                    : Count.UNKNOWN;
        }
        return ofAny(returned(at), at);
    }

    /** The one allocation behind an array of numbers that a method returns; else the object as it is. */
    AbstractObject allocationOf(AbstractObject value) {
        AbstractObject found = value;
        for (int i = 0; i < COPIES && found.kind == AbstractObject.Kind.UNTRACED && Types.isArray(found.type()); i++) {
            ProgramPoint call = found.origin;
            List<AbstractObject> results = call != null
                            && call.instruction().kind == Instruction.Kind.CALL
                            && !program.libraries.isLibrary(call.instruction().owner())
                    ? returned(call)
                    : List.of();
            if (results.size() != 1 || !results.getFirst().doubts.isEmpty()) {
                break;
            }
            found = results.getFirst();
        }
        return found.kind == AbstractObject.Kind.ALLOCATED ? found : value;
    }

    /** The solver does not follow a call for a number or for an array of them. */
    private List<AbstractObject> returned(ProgramPoint at) {
        Instruction call = at.instruction();
        MethodInfo target = program.resolver.fixedTarget(call);
        target = target != null
                ? target
                : program.resolver.targets(call.owner(), false, call).only();
        Context callee = target == null ? null : solver.calls.enter(at, target);
        return callee == null ? List.of() : solver.returned(callee);
    }

    /** What is computed from data is data. */
    private Count dataAmongOperands(ProgramPoint at) {
        Count count = Count.UNKNOWN;
        for (int i = 0; i < at.instruction().operandCount() && count.data() == null; i++) {
            count = Count.ofData(ofOperand(at, i).data());
        }
        return count;
    }

    private Count ofNumberField(ProgramPoint read) {
        FieldInfo field = program.linker.field(read.instruction());
        if (field == null || !field.isFinal() || program.libraries.isLibrary(field.owner)) {
            return Count.UNKNOWN;
        }
        List<AbstractObject> values = new ArrayList<>();
        if (field.isStatic()) {
            for (Site write : program.accesses.writes(field)) {
                values.addAll(solver.operand(solver.root(write.body(), Assumptions.NONE), write.instruction(), 0));
            }
        } else {
            for (AbstractObject holder : solver.operand(read.context(), read.instruction(), 0)) {
                List<StoredValue> held = solver.heap.field(holder.undoubted, field, read);
                if (held.isEmpty()) {
                    return Count.UNKNOWN;
                }
                held.forEach(stored -> values.add(stored.value()));
            }
        }
        return ofAny(values, read);
    }

    private Count ofArithmetic(ProgramPoint at) {
        int opcode = at.instruction().opcode();
        if (opcode == Opcodes.ARRAYLENGTH || opcode == Opcodes.I2L) {
            return ofOperand(at, 0);
        } else if (at.instruction().operandCount() != 2) {
            return Count.UNKNOWN;
        }
        Count left = ofOperand(at, 0);
        Count right = ofOperand(at, 1);
        if (!left.isExact() || !right.isExact()) {
            return dataAmongOperands(at);
        }
        int first = (int) left.least();
        int second = (int) right.least();
        // It overflows as the program's own does.
        int product = first * second;
        return switch (opcode) {
            case Opcodes.IADD -> Count.of(first + second);
            case Opcodes.ISUB -> Count.of(first - second);
            case Opcodes.IMUL -> Count.of(product);
            case Opcodes.ISHL -> Count.of(first << second);
            case Opcodes.IDIV -> second == 0 ? Count.UNKNOWN : Count.of(first / second);
            default -> Count.UNKNOWN;
        };
    }
}
