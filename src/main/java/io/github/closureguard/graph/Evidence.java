package io.github.closureguard.graph;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.pointsto.AbstractObject;
import io.github.closureguard.pointsto.Heap;

/** Decides whether what an object of a library or a dependency is seen to hold counts against it. */
final class Evidence {
    private final Program program;
    private final Judge judge;

    Evidence(Program program, Judge judge) {
        this.program = program;
        this.judge = judge;
    }

    /** @param choices the number of values that the field may hold */
    boolean counts(AbstractObject value, Node holder, FieldInfo field, int choices) {
        return field.owner.checked || isUsersContainer(holder) || isEvidence(value, field, choices);
    }

    /** False if the class overrides the method that makes this closure, and does not call that. */
    boolean mayMake(ClassInfo subclass, AbstractObject closure) {
        MethodInfo maker = closure.origin == null || !closure.isExact()
                ? null
                : closure.origin.context().method();
        MethodInfo own = maker == null || !maker.isOverridable() || maker.owner.isInterface()
                ? null
                : program.hierarchy.method(subclass.name, maker.name, maker.descriptor);
        return own == null || own == maker || own.uses(own.name, own.descriptor);
    }

    /** Whether an object inside a safe one is the user's, or may hold one of the user's in turn. The models vouch for the rest. */
    boolean mayBeUsers(AbstractObject value) {
        return value.origin != null
                && (value.origin.context().isChecked()
                        || (value.isExact()
                                && (program.models.isSafe(value.type())
                                        || program.models.is(value.type(), Keyword.CONTAINER))));
    }

    /** An option or a tuple that checked code makes holds what that code gives it. */
    private boolean isUsersContainer(Node holder) {
        return program.models.is(holder.type(), Keyword.CONTAINER) && Heap.isHeldByCheckedCode(holder.value);
    }

    /** What a dependency puts into its own objects counts against them only if it has no other choice. */
    private boolean isEvidence(AbstractObject value, FieldInfo field, int choices) {
        boolean fromCheckedCode = value.origin != null && value.origin.context().isChecked();
        return fromCheckedCode
                || judge.of(value).verdict != CaptureGraph.Verdict.NOT_SERIALIZABLE
                || (choices == 1 && (value.isExact() || !program.libraries.isLibrary(field.owner)));
    }

    /** Whether it is a dependency's object, or a container in one. Its declarations are then no evidence against it. */
    boolean isInDependency(Node node) {
        Node owner = node;
        while (owner != null && owner.value.lambda() == null && program.libraries.isLibrary(owner.type())) {
            owner = owner.firstHolder;
        }
        return owner != null && owner.value.lambda() == null && program.libraries.checked(owner.type()) == null;
    }
}
