package io.github.closureguard.calls;

import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.ReferenceIndex;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The methods that write each field. It is shared between threads. */
public final class FieldWriters {
    private final Hierarchy hierarchy;
    private final ReferenceIndex index;
    private final Memo<FieldInfo, List<MethodInfo>> writers = new Memo<>(this::findWriters);

    FieldWriters(Hierarchy hierarchy, ReferenceIndex index) {
        this.hierarchy = hierarchy;
        this.index = index;
    }

    /** The methods that write a field, among the indexed classes and the field's own. */
    public List<MethodInfo> of(FieldInfo field) {
        return writers.get(field);
    }

    /** Whether the field is final, or might as well be. */
    public boolean isSetOnlyInConstruction(FieldInfo field) {
        if (field.isFinal()) {
            return true;
        }
        if (!field.owner.checked && !field.isPrivate()) {
            return false;
        }
        for (MethodInfo writer : of(field)) {
            if (writer.owner != field.owner || !(writer.isConstructor() || Synthetics.isTraitSetter(writer))) {
                return false;
            }
        }
        return true;
    }

    private List<MethodInfo> findWriters(FieldInfo field) {
        Set<MethodInfo> users = new LinkedHashSet<>(field.owner.methodsUsing(field.name, field.descriptor));
        // Nestmates write each other's private fields, but only javac's and ecj's.
        if (!field.isFinal() && (!field.isPrivate() || Language.of(field.owner) == Language.JAVA)) {
            users.addAll(index.methodsUsing(field));
        }
        List<MethodInfo> writers = new ArrayList<>(field.owner.methods(field.name.replace("$lzy", "$lzyINIT")));
        writers.removeIf(method -> Synthetics.lazyFieldSetBy(method) != field);
        for (MethodInfo user : users) {
            for (Reference reference : user.references()) {
                if (reference.isWrite()
                        && reference.names(field.name, field.descriptor)
                        && hierarchy.field(reference.owner(), field.name) == field) {
                    writers.add(user);
                    break;
                }
            }
        }
        return writers;
    }
}
