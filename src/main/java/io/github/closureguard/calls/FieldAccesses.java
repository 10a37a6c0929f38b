package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Where each field is read and written, among the indexed classes and the field's own. It is shared between threads. */
public final class FieldAccesses {
    private final Program program;
    private final Memo<FieldInfo, List<MethodInfo>> writers = new Memo<>(field -> findUsers(field, true));
    private final Memo<FieldInfo, List<Site>> writes = new Memo<>(field -> findSites(field, writers(field), true));
    private final Memo<FieldInfo, List<Site>> reads =
            new Memo<>(field -> findSites(field, findUsers(field, false), false));

    private final Memo<FieldInfo, Boolean> managed = new Memo<>(this::findManaged);
    private final Memo<FieldInfo, Boolean> hidden = new Memo<>(this::findHidden);

    private final Memo<FieldInfo, Set<MethodInfo>> leadingToUndoing = new Memo<>(this::findLeadingToUndoing);

    FieldAccesses(Program program) {
        this.program = program;
    }

    public List<MethodInfo> writers(FieldInfo field) {
        return writers.get(field);
    }

    public List<Site> writes(FieldInfo field) {
        return writes.get(field);
    }

    public List<Site> reads(FieldInfo field) {
        return reads.get(field);
    }

    /** The checked fields that the method reads, that can change, and of which each JVM has its own. */
    public List<FieldInfo> variablesOfClassesReadBy(MethodInfo method) {
        List<FieldInfo> fields = new ArrayList<>(0);
        for (Reference reference : method.references()) {
            boolean ofClass = reference.opcode() == Opcodes.GETSTATIC
                    || (reference.opcode() == Opcodes.GETFIELD && Synthetics.isObjectClass(reference.owner()));
            FieldInfo field = ofClass && program.libraries.checked(reference.owner()) != null
                    ? program.hierarchy.field(reference.owner(), reference.name())
                    : null;
            if (field != null
                    && !field.isFinal()
                    && !field.has(Opcodes.ACC_SYNTHETIC)
                    && !Synthetics.isLazy(field.name)
                    && !Synthetics.isSingletonField(field.owner.name, field.name, field.type())) {
                fields.add(field);
            }
        }
        return fields;
    }

    /** Whether the field holds a lazy value. */
    public boolean isLazy(@Nullable FieldInfo field) {
        return field != null && writers(field).stream().anyMatch(writer -> Synthetics.isLazy(writer.name));
    }

    /** Whether the field is final, or might as well be. */
    public boolean isSetOnlyInConstruction(FieldInfo field) {
        if (field.isFinal()) {
            return true;
        }
        if (!field.owner.checked && !field.isPrivate()) {
            return false;
        }
        for (MethodInfo writer : writers(field)) {
            if (writer.owner != field.owner || !initializes(writer)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Whether a dependency changes the field, and checked code has no way to give it a value after construction. What
     * is in such a cache or table depends on tests that are not followed.
     */
    public boolean isManagedByDependency(FieldInfo field) {
        return !field.owner.checked && !field.isFinal() && managed.get(field);
    }

    private boolean findManaged(FieldInfo field) {
        boolean changes = false;
        for (MethodInfo writer : writers(field)) {
            if (!initializes(writer) && !Synthetics.isLazy(writer.name)) {
                changes = true;
                // A getter that fills a cache is given nothing to put there.
                if (!writer.descriptor.startsWith("()") && isOpenToCheckedCode(writer)) {
                    return false;
                }
            }
        }
        return changes;
    }

    /** Whether only a dependency's inner workings read the field, so that checked code cannot get at what it holds. */
    public boolean isHiddenInDependency(FieldInfo field) {
        return !field.owner.checked && hidden.get(field);
    }

    private boolean findHidden(FieldInfo field) {
        for (MethodInfo reader : findUsers(field, false)) {
            if (isOpenToCheckedCode(reader)) {
                return false;
            }
        }
        return !program.libraries.isLibrary(field.owner);
    }

    /** Whether checked code or a wrapper runs the method, directly or through others of its class and the one around that. */
    private boolean isOpenToCheckedCode(MethodInfo method) {
        List<MethodInfo> methods = new ArrayList<>(List.of(method));
        for (int i = 0; i < methods.size(); i++) {
            MethodInfo next = methods.get(i);
            if (next.owner.checked
                    || (!next.isPrivate()
                            && !Lambda.isBody(next.name)
                            && !program.callers.callingMethods(next).isEmpty())) {
                return true;
            }
            String around = next.owner.declarations().enclosingClass();
            for (ClassInfo type : Arrays.asList(next.owner, around == null ? null : program.hierarchy.find(around))) {
                for (MethodInfo caller :
                        type == null ? List.<MethodInfo>of() : type.methodsUsing(next.name, next.descriptor)) {
                    if (!methods.contains(caller)) {
                        methods.add(caller);
                    }
                }
            }
        }
        return false;
    }

    /** Whether a write, outside a constructor, may store null or something serializable. */
    public boolean undoes(Site write, FieldInfo field) {
        if (FieldAccesses.initializes(write.body().method)) {
            return false;
        }
        for (Instruction value : write.instruction().lastOperand()) {
            boolean hopeless = value.kind == Instruction.Kind.NEW
                    ? !program.types.isSerializable(value.type())
                    : value.kind == Instruction.Kind.CALL && program.models.is(field.type(), Keyword.NEVER);
            if (!hopeless) {
                return true;
            }
        }
        return false;
    }

    /** The methods that have, or lead to, a write which {@link #undoes} an earlier one. */
    public Set<MethodInfo> leadingToUndoing(FieldInfo field) {
        return leadingToUndoing.get(field);
    }

    private Set<MethodInfo> findLeadingToUndoing(FieldInfo field) {
        List<MethodInfo> undoing = new ArrayList<>();
        for (Site write : writes(field)) {
            if (undoes(write, field)) {
                undoing.add(write.body().method);
            }
        }
        return program.callers.leadingTo(undoing);
    }

    /** The parameters that a write stores, or makes its value from, as in {@code hooks = hook :: hooks}. */
    public List<Site> parametersStoredBy(Site write) {
        List<Site> parameters = new ArrayList<>();
        Set<Instruction> seen = new HashSet<>();
        Deque<Instruction> open = new ArrayDeque<>(write.instruction().lastOperand());
        for (Instruction value = open.poll(); value != null; value = open.poll()) {
            if (!seen.add(value)
                    || program.types.isSettled(value.type())
                    || write.body().isEnclosingInstance(value)) {
                continue;
            }
            Instruction made = value.completion();
            if (made.kind == Instruction.Kind.PARAMETER) {
                parameters.add(new Site(write.body(), made));
            }
            boolean derived = made.kind == Instruction.Kind.CAST || made.kind == Instruction.Kind.CALL;
            for (int position = 0; derived && position < made.operandCount(); position++) {
                open.addAll(made.operand(position));
            }
        }
        return parameters;
    }

    /** Whether the method runs as a part of making its object, and at no other time. */
    public static boolean initializes(MethodInfo method) {
        return method.isConstructor() || Synthetics.isTraitSetter(method);
    }

    private List<MethodInfo> findUsers(FieldInfo field, boolean writing) {
        Set<MethodInfo> candidates = new LinkedHashSet<>(field.owner.methodsUsing(field.name, field.descriptor));
        // Nestmates use each other's private fields, but only javac's and ecj's.
        if (!(writing && field.isFinal()) && (!field.isPrivate() || Language.of(field.owner) == Language.JAVA)) {
            candidates.addAll(program.index.methodsUsing(field));
        }
        List<MethodInfo> users = new ArrayList<>(writing ? Synthetics.lazyInitializersOf(field) : List.of());
        for (MethodInfo candidate : candidates) {
            for (Reference reference : candidate.references()) {
                if (reference.isWrite() == writing
                        && reference.names(field.name, field.descriptor)
                        && program.hierarchy.field(reference.owner(), field.name) == field) {
                    users.add(candidate);
                    break;
                }
            }
        }
        return users;
    }

    private List<Site> findSites(FieldInfo field, List<MethodInfo> users, boolean writing) {
        Instruction.Kind write = field.isStatic() ? Instruction.Kind.PUT_STATIC : Instruction.Kind.PUT_FIELD;
        Instruction.Kind read = field.isStatic() ? Instruction.Kind.GET_STATIC : Instruction.Kind.GET_FIELD;
        List<Site> sites = new ArrayList<>();
        for (MethodInfo user : users) {
            for (Site site : program.bodies.find(user, writing ? write : read, field.name)) {
                if (program.linker.field(site.instruction()) == field) {
                    sites.add(site);
                }
            }
        }
        return sites;
    }
}
