package io.github.closureguard.calls;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Effect;
import io.github.closureguard.models.Keyword;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one method does with a value that it holds, in any calling context: the method's summary for a parameter. What
 * its callees do is in their own summaries, to which {@link #passedTo} leads.
 */
final class Effects {
    /** The fields of the value that are read or written. */
    final Set<FieldInfo> fields = new HashSet<>(2);

    /** Those that are written. */
    final Set<FieldInfo> written = new HashSet<>(2);

    /** The parameters and lambda captures that it becomes. */
    final List<Site> passedTo = new ArrayList<>(2);

    final List<FieldInfo> storedIn = new ArrayList<>(0);
    boolean returned;

    /** Whether its elements are changed, if it is an array or a container. */
    boolean changed;

    /** Whether a field of it gets an object that is worth tracing, or what it holds in a field is changed. */
    boolean changedWithin;

    /** Whether it goes into an array or a container. */
    boolean collected;

    /** Whether it goes to a sink. */
    boolean shipped;

    /** Whether it goes to a call whose target depends on the context, or to reflection. */
    boolean leavesSight;

    /** Whether it is an argument of a function that the method was given, which may do anything with it. */
    boolean givenToFunction;

    private final Program program;
    private final String type;
    private final Body body;

    /** @param type the value's class or a supertype of that */
    Effects(Program program, String type, Site value) {
        this.program = program;
        this.type = type;
        body = value.body();
        List<Instruction> names = new ArrayList<>(List.of(value.instruction()));
        for (int i = 0; i < names.size(); i++) {
            for (Instruction user : names.get(i).users()) {
                for (int operand = 0; operand < user.operandCount(); operand++) {
                    if (user.takes(names.get(i), operand) && use(user, operand) && !names.contains(user)) {
                        names.add(user);
                    }
                }
            }
        }
    }

    /** Notes a use, and tells whether its result may be the value again. */
    private boolean use(Instruction user, int operand) {
        switch (user.kind) {
            case CAST -> {
                return true;
            }
            case CALL -> {
                changedWithin |= operand == 0 && user.operandCount() == 1 && user.hasReceiver() && isChanged(user);
                return call(user, operand);
            }
            case GET_FIELD, PUT_FIELD, PUT_STATIC -> {
                FieldInfo field = program.linker.field(user);
                if (field != null) {
                    (operand == 0 && !field.isStatic() ? fields : storedIn).add(field);
                    changedWithin |= operand == 0
                            && user.kind == Instruction.Kind.PUT_FIELD
                            && !program.types.isSettled(field.type())
                            && !Synthetics.isLazy(body.method.name);
                    changedWithin |= user.kind == Instruction.Kind.GET_FIELD && isChanged(user);
                    if (operand == 0 && user.kind == Instruction.Kind.PUT_FIELD) {
                        written.add(field);
                    }
                }
            }
            case STORE_ELEMENT -> {
                changed |= operand == 0;
                collected |= operand != 0;
            }
            case LAMBDA -> passTo(program.bodies.ofLambda(body.method, user), operand);
            case RETURN -> returned = true;
            default -> {}
        }
        return false;
    }

    private boolean call(Instruction call, int operand) {
        boolean isReceiver = operand == 0 && call.hasReceiver();
        int position = call.hasReceiver() ? operand - 1 : operand;
        CallModel model = program.linker.model(call);
        if (model.classifies(position) && !isReceiver) {
            shipped |= !model.shipped().isEmpty();
            return model.result() != null;
        }
        Effect change = model.change();
        Effect result = model.result();
        changed |= change != null && operand == 0;
        collected |= (change != null && change.takes(position))
                || (result != null && result.kind() != Effect.Kind.RETURNS && result.takes(position));
        leavesSight |= model.is(Keyword.REFLECTS);
        if (!model.is(Keyword.IGNORES)) {
            enter(call, operand, isReceiver);
        }
        boolean mayBeSame = program.hierarchy.isSubtype(type, call.type())
                && !(isReceiver && call.type().equals(Types.OBJECT));
        return (program.libraries.isLibrary(call.owner()) && result != null) ? result.takes(position) : mayBeSame;
    }

    private void enter(Instruction call, int operand, boolean isReceiver) {
        MethodInfo target = program.resolver.fixedTarget(call);
        if (target != null) {
            passTo(target, operand, isReceiver);
        } else if (isReceiver) {
            for (MethodInfo candidate :
                    program.resolver.targets(type, false, call).plausible()) {
                passTo(candidate, 0, true);
            }
        } else {
            givenToFunction |= program.types.isFunction(call.owner());
            leavesSight |= !program.libraries.isLibrary(call.owner()) || program.types.isFunction(call.owner());
        }
    }

    private void passTo(MethodInfo target, int position, boolean isReceiver) {
        boolean isOwnCode = isReceiver || (position == 0 && Synthetics.isTraitMethod(target));
        if (!program.libraries.isLibrary(target.owner)
                || (isOwnCode
                        && !program.libraries.isOpaque(target.owner)
                        && !program.models.isSafe(target.owner.name))) {
            passTo(program.bodies.of(target), position);
        } else if (target.isConstructor() && !isReceiver) {
            // As in `new Some(value)`.
            collected |= program.models.is(target.owner.name, Keyword.CONTAINER)
                    || Synthetics.isVariableBox(target.owner.name);
        }
    }

    private void passTo(@Nullable Body callee, int position) {
        if (callee != null && position < callee.parameters.size()) {
            passedTo.add(new Site(callee, callee.parameters.get(position)));
        }
    }

    /** Whether what a field or a getter yields is written to, as in {@code options.keys = keys} or {@code steps().add(step)}. */
    private boolean isChanged(Instruction part) {
        for (Instruction user : program.types.isSettled(part.type()) ? List.<Instruction>of() : part.users()) {
            boolean getsObject = user.operandCount() > 1
                    && user.takes(part, 0)
                    && !program.types.isSettled(
                            user.maker(user.operandCount() - 1).type());
            boolean stores = user.kind == Instruction.Kind.PUT_FIELD
                    || user.kind == Instruction.Kind.STORE_ELEMENT
                    || (user.hasReceiver()
                            && (program.linker.model(user).change() != null
                                    || (user.type().equals("void") && !program.libraries.isLibrary(user.owner()))));
            if (getsObject && stores) {
                return true;
            }
        }
        return false;
    }
}
