package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Models;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** What a type alone tells about its objects. It is shared between threads. */
public final class TypeFacts {
    private final Hierarchy hierarchy;
    private final Models models;
    private final LibraryPolicy libraries;
    private final List<Skim> skims;
    private final Memo<String, Boolean> leaves = new Memo<>(this::findLeaf);
    private final Memo<String, Boolean> settled = new Memo<>(this::findSettled);
    private final Memo<String, Boolean> functionTypes = new Memo<>(this::hasFunctionShape);
    private final LoadedTypes loaded;
    private @Nullable Set<String> extendedTypes;

    TypeFacts(Hierarchy hierarchy, Models models, LibraryPolicy libraries, List<Skim> skims) {
        this.hierarchy = hierarchy;
        this.models = models;
        this.libraries = libraries;
        this.skims = skims;
        loaded = new LoadedTypes(hierarchy, models, this, skims);
    }

    /** Whether it is a function type, or implements one. */
    public boolean implementsFunction(String type) {
        for (String supertype : hierarchy.supertypes(type)) {
            if (isFunction(supertype)) {
                return !models.is(type, Keyword.CONTAINER);
            }
        }
        return false;
    }

    /** The shape of a class that is a closure; null for any other type. */
    public @Nullable Shape shape(String type) {
        ClassInfo info = Shape.mayBeLocal(type) ? hierarchy.find(type) : null;
        return info == null ? null : Shape.of(info);
    }

    /** Whether other modules can name the class. */
    public boolean isPublic(ClassInfo type) {
        Set<ClassInfo> seen = new HashSet<>();
        for (ClassInfo next = type; next != null && seen.add(next); ) {
            if (!next.has(Opcodes.ACC_PUBLIC) || next.declarations().isPrivate() || Shape.of(next) != null) {
                return false;
            }
            String around = next.declarations().enclosingClass();
            next = around == null ? null : hierarchy.find(around);
        }
        return true;
    }

    public boolean isSerializable(String type) {
        return hierarchy.isSubtype(type, Types.SERIALIZABLE);
    }

    /** Whether a value of this type holds nothing that could matter: a primitive, a string, an enum or a small type of the JDK. */
    public boolean isLeaf(String type) {
        return leaves.get(type);
    }

    private boolean findLeaf(String type) {
        return Types.isPrimitive(type)
                || type.equals(Types.STRING)
                || (type.startsWith("java/") && models.is(type, Keyword.SMALL))
                || hierarchy.isSubtype(type, "java/lang/Enum");
    }

    /** Whether it is a function type: by the models, or as a user's interface with one abstract method. */
    public boolean isFunction(String type) {
        return functionTypes.get(type);
    }

    private boolean hasFunctionShape(String type) {
        ClassInfo info = hierarchy.find(type);
        if (info == null || models.isFunction(type)) {
            return info != null;
        }
        int abstractMethods = 0;
        for (MethodInfo method :
                info.isInterface() && !libraries.isLibrary(info) ? info.methods() : List.<MethodInfo>of()) {
            abstractMethods += method.hasCode() ? 0 : 1;
        }
        return abstractMethods == 1;
    }

    /** Whether any value of this type is known to serialize with all that it holds, so that tracing it tells nothing. */
    public boolean isSettled(String type) {
        return settled.get(type);
    }

    private boolean findSettled(String type) {
        if (!Types.isArray(type)) {
            return isLeaf(type) || isSafeAsDeclared(type);
        }
        String element = Types.elementOf(type);
        return !isLeaf(element) && !Types.isArray(element) && isSettled(element);
    }

    private boolean isSafeAsDeclared(String type) {
        Models.Listing listing = models.listing(type);
        if (listing == null || !listing.keyword().isSafe()) {
            return false;
        }

        // Where the engine itself is checked, its own subclasses are what the model speaks of.
        // A custom RDD is checked where it is made, so a handle is never looked into.
        return libraries.checked(listing.type()) != null
                || (libraries.isLibrary(type)
                        && (models.speaksOf(type, Keyword.DRIVER_ONLY)
                                || !(extendedTypes().contains(type) || loaded.mayHoldUsersObject(type))));
    }

    /** The engines' types that checked classes extend. */
    private synchronized Set<String> extendedTypes() {
        if (extendedTypes == null) {
            extendedTypes = new HashSet<>();
            for (Skim skim : skims) {
                String parent = skim.type.superName;
                if (parent != null && models.isEngineClass(parent)) {
                    extendedTypes.addAll(hierarchy.supertypes(parent));
                }
            }
        }
        return extendedTypes;
    }
}
