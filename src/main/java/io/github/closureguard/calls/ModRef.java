package io.github.closureguard.calls;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells from the {@link Effects} of methods, with no calling context, what a call can do to an object of one type. It
 * keeps the search for a field's reads and writes out of the bulk of the code. It is shared between threads.
 */
public final class ModRef {
    /** Ruling a call out only saves time, so past this many summaries the call is followed instead. */
    private static final int WORTH_SEARCHING = 300;

    private final Program program;
    private final String type;
    private final Map<Instruction, Effects> effects = new ConcurrentHashMap<>();
    private final Map<FieldInfo, Interest> accesses = new ConcurrentHashMap<>();
    private final Map<FieldInfo, Interest> writes = new ConcurrentHashMap<>();

    /** The changes to the elements of an array or a container. */
    public final Interest content = new Interest(null, true);

    ModRef(Program program, String type) {
        this.program = program;
        this.type = type;
    }

    /** The reads and writes of one field. */
    public Interest accessesOf(FieldInfo field) {
        return accesses.computeIfAbsent(field, unknown -> new Interest(field, false));
    }

    public Interest writesOf(FieldInfo field) {
        return writes.computeIfAbsent(field, unknown -> new Interest(field, true));
    }

    private Effects effectsOf(Site value) {
        Effects known = effects.get(value.instruction());
        if (known == null) {
            known = new Effects(program, type, value);
            effects.put(value.instruction(), known);
        }
        return known;
    }

    /** The summaries that a parameter leads to through calls, its own first. */
    private final class Walk {
        private final List<Site> values = new ArrayList<>();
        private final Set<Site> seen = new HashSet<>();
        private int next;

        Walk(Site parameter) {
            add(parameter);
        }

        void add(Site value) {
            if (seen.add(value)) {
                values.add(value);
            }
        }

        /** Null at the end. */
        @Nullable
        Effects next() {
            if (next == values.size()) {
                return null;
            }
            Effects found = effectsOf(values.get(next++));
            for (Site callee : found.passedTo) {
                add(callee);
            }
            return found;
        }

        /** Whether the last summary's result goes to callers that the walk has not come through. */
        boolean returnsElsewhere() {
            return next == 1 || values.get(next - 1).instruction().kind != Instruction.Kind.PARAMETER;
        }
    }

    /** Whether the method, given the object, reads or writes this field of it. Aliases are left aside. */
    public boolean uses(Site parameter, FieldInfo field) {
        Walk walk = new Walk(parameter);
        for (Effects next = walk.next(); next != null; next = walk.next()) {
            if (next.fields.contains(field)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the method may change the object or something in it, other than by calling this other method. */
    public boolean mayChange(Site parameter, Body apartFrom) {
        Walk walk = new Walk(parameter);
        for (Instruction skipped : apartFrom.parameters) {
            walk.seen.add(new Site(apartFrom, skipped));
        }
        for (Effects next = walk.next(); next != null; next = walk.next()) {
            if (next.changed || next.changedWithin) {
                return true;
            }
        }
        return false;
    }

    /** Whether the method is seen to put the object away, ship it or give it to a function, and does not just use it. */
    public boolean keeps(Site parameter) {
        Walk walk = new Walk(parameter);
        for (Effects next = walk.next(); next != null; next = walk.next()) {
            if (next.collected || next.shipped || next.givenToFunction || !next.storedIn.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** The uses of an object that a search is after. */
    public final class Interest {
        private final @Nullable FieldInfo field;
        private final boolean onlyChanges;
        private final Map<Instruction, Boolean> answers = new ConcurrentHashMap<>();
        private final Map<Instruction, Boolean> directAnswers = new ConcurrentHashMap<>();

        private Interest(@Nullable FieldInfo field, boolean onlyChanges) {
            this.field = field;
            this.onlyChanges = onlyChanges;
        }

        /** Whether a method that gets the object here may make such a use, or let other code make one. */
        public boolean concerns(Site parameter) {
            Boolean known = answers.get(parameter.instruction());
            if (known == null) {
                // A getter's result may be tested before a write.
                known = (parameter.body().isAccessor()
                                && effectsOf(parameter).fields.contains(field))
                        || search(new Walk(parameter));
                answers.put(parameter.instruction(), known);
            }
            return known;
        }

        /** Whether the method or its callees may make such a use themselves, or hand the object back. */
        public boolean concernsDirectly(Site parameter) {
            return effectsOf(parameter).returned
                    || (parameter.body().isAccessor()
                            && effectsOf(parameter).fields.contains(field))
                    || isMetIn(parameter);
        }

        /** Whether the method or its callees may make such a use themselves. */
        public boolean isMetIn(Site parameter) {
            Boolean known = directAnswers.get(parameter.instruction());
            if (known == null) {
                Walk walk = new Walk(parameter);
                known = false;
                for (Effects next = walk.next(); next != null && !known; next = walk.next()) {
                    known = isUsedBy(next);
                }
                directAnswers.put(parameter.instruction(), known);
            }
            return known;
        }

        /** Whether reading or writing the object's field of this name may be such a use. */
        public boolean concernsField(String name) {
            return field != null && field.name.equals(name);
        }

        private boolean isUsedBy(Effects method) {
            return field == null ? method.changed : (onlyChanges ? method.written : method.fields).contains(field);
        }

        /** Whether code that reads the object out of this field may make such a use. */
        public boolean concernsAlias(FieldInfo alias) {
            for (Site read : program.accesses.reads(alias)) {
                if (concerns(read)) {
                    return true;
                }
            }
            return program.libraries.isLibrary(alias.owner);
        }

        private boolean search(Walk walk) {
            for (Effects next = walk.next(); next != null; next = walk.next()) {
                if (isUsedBy(next)
                        || next.collected
                        || next.leavesSight
                        || (next.returned && walk.returnsElsewhere())
                        || walk.values.size() > WORTH_SEARCHING) {
                    return true;
                }
                // After `holder.part = object`, any read of `part` may yield the object.
                for (FieldInfo alias : next.storedIn) {
                    for (Site read : program.accesses.reads(alias)) {
                        walk.add(read);
                    }
                }
            }
            return false;
        }
    }
}
