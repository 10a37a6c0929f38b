package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.models.Keyword;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether checked code switches Kryo on, and which classes it gives a serializer. Threads share it. */
public final class SerializerSwitches {
    private final Program program;
    private final Memo<Keyword, List<ClassInfo>> callers = new Memo<>(this::findCallers);
    private @Nullable Boolean kryo;

    SerializerSwitches(Program program) {
        this.program = program;
    }

    public synchronized boolean isKryoSwitchedOn() {
        if (kryo == null) {
            kryo = !callers.get(Keyword.KRYO_CALL).isEmpty() || namesAny(program.models.types(Keyword.KRYO_CLASS));
        }
        return kryo;
    }

    private boolean namesAny(Set<String> types) {
        for (Skim skim : program.skims) {
            if (skim.type.checked && skim.type.namesAny(types)) {
                return true;
            }
        }
        return false;
    }

    /** Whether Kryo may write the class by other code than its own, which copies the fields. */
    public boolean hasOwnKryoForm(ClassInfo type) {
        if (program.models.about(type.name, Keyword.KRYO_FORM) != null
                || !Collections.disjoint(type.declarations().annotations(), program.models.types(Keyword.KRYO_FORM))) {
            return true;
        }
        return isRegistered(type.name);
    }

    /** Whether it is named in a class that registers a serializer or a coder. */
    public boolean isRegistered(String type) {
        Set<String> names = new HashSet<>(program.hierarchy.supertypes(type));
        names.removeIf(name -> !name.equals(type) && program.libraries.isLibrary(name));
        return callers.get(Keyword.CODES).stream().anyMatch(registrar -> registrar.namesAny(names));
    }

    private List<ClassInfo> findCallers(Keyword keyword) {
        return program.callers.methodsCalling(program.models.methods(keyword)).stream()
                .map(method -> method.owner)
                .distinct()
                .toList();
    }
}
