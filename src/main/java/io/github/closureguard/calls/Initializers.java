package io.github.closureguard.calls;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The instructions by which a constructor gets to set one field of its object. It is shared between threads. */
public final class Initializers {
    /** A write of the field, or a call on the way to one. */
    public record Step(Instruction instruction, @Nullable MethodInfo callee) {}

    private final Program program;
    private final Memo<FieldInfo, Map<Body, List<Step>>> steps = new Memo<>(_ -> new ConcurrentHashMap<>(4));

    Initializers(Program program) {
        this.program = program;
    }

    /** Those in a constructor, or in a Scala trait's initializer or setter. */
    public List<Step> of(Body body, FieldInfo field) {
        Map<Body, List<Step>> byBody = steps.get(field);
        List<Step> known = byBody.get(body);
        if (known == null) {
            known = find(body, field);
            byBody.put(body, known);
        }
        return known;
    }

    private List<Step> find(Body body, FieldInfo field) {
        List<Step> found = new ArrayList<>(1);
        Instruction self = body.parameters.getFirst();
        boolean declares = body.method.owner == field.owner;
        for (Instruction user : self.users()) {
            if (!user.takes(self, 0)) {
                continue;
            }
            if (user.kind == Instruction.Kind.PUT_FIELD) {
                if (declares && user.name().equals(field.name)) {
                    found.add(new Step(user, null));
                }
            } else if (user.name().equals(MethodInfo.CONSTRUCTOR)
                    ? !declares || user.owner().equals(field.owner.name)
                    : declares && initializesTraitWith(user, field)) {
                found.add(new Step(user, program.linker.named(user)));
            } else if (Synthetics.isTraitSetterOf(user.name(), field)) {
                found.add(new Step(user, field.owner.method(user.name(), user.descriptor())));
            }
        }
        return found;
    }

    /** Whether the call runs the body of the Scala trait that declares the field. */
    private boolean initializesTraitWith(Instruction call, FieldInfo field) {
        MethodInfo method = Synthetics.isTraitInitializer(call.name()) ? program.linker.named(call) : null;
        if (method != null) {
            for (Reference reference : method.references()) {
                if (Synthetics.isTraitSetterOf(reference.name(), field)) {
                    return true;
                }
            }
        }
        return false;
    }
}
