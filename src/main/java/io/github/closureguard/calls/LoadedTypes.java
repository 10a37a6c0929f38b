package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.Models;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The safe types into which checked code may put objects of its own, as it puts a function into a state descriptor.
 * Only those are worth tracing. It goes by constant pools, and is shared between threads.
 */
final class LoadedTypes {
    private final Hierarchy hierarchy;
    private final Models models;
    private final TypeFacts types;
    private final List<Skim> skims;
    private @Nullable Set<String> loaded;

    LoadedTypes(Hierarchy hierarchy, Models models, TypeFacts types, List<Skim> skims) {
        this.hierarchy = hierarchy;
        this.models = models;
        this.types = types;
        this.skims = skims;
    }

    boolean mayHoldUsersObject(String type) {
        return isOpenToView(type) && all().contains(type);
    }

    private synchronized Set<String> all() {
        if (loaded == null) {
            loaded = new HashSet<>();
            Map<Reference, String> products = products();
            // One may be put into another, as a coder is into a list's coder.
            for (int known = -1; known != loaded.size(); ) {
                known = loaded.size();
                for (Map.Entry<Reference, String> call : products.entrySet()) {
                    if (!loaded.contains(call.getValue()) && loads(call.getKey(), loaded)) {
                        loaded.addAll(hierarchy.supertypes(call.getValue()));
                    }
                }
            }
        }
        return loaded;
    }

    /** The calls in checked code that make or return a safe type, each with that type. */
    private Map<Reference, String> products() {
        Map<Reference, String> products = new HashMap<>();
        for (Skim skim : skims) {
            for (Reference call : skim.type.checked && callsLibrary(skim) ? skim.type.calls() : List.<Reference>of()) {
                String descriptor = call.descriptor();
                int end = descriptor.indexOf(')');
                String product = call.name().equals(MethodInfo.CONSTRUCTOR)
                        ? call.owner()
                        : descriptor.charAt(end + 1) == 'L' && isOpenToView(call.owner())
                                ? descriptor.substring(end + 2, descriptor.length() - 1)
                                : Types.OBJECT;
                if (isOpenToView(product) && models.isSafe(product)) {
                    products.put(call, product);
                }
            }
        }
        return products;
    }

    private boolean callsLibrary(Skim skim) {
        for (String called : skim.calledClasses) {
            if (isOpenToView(called)) {
                return true;
            }
        }
        return false;
    }

    private boolean isOpenToView(String type) {
        return !Types.isArray(type) && !models.isOpaque(type);
    }

    private boolean loads(Reference call, Set<String> known) {
        CallModel model = models.call(call.owner(), call.name(), call.descriptor());
        MethodInfo method = hierarchy.method(call.owner(), call.name(), call.descriptor());
        if (method == null || !model.shipped().isEmpty()) {
            return false;
        }
        if (model.is(Keyword.ADDS)
                || model.is(Keyword.MAKES)
                || (method.isConstructor()
                        && (method.owner.checked || models.speaksOf(call.owner(), Keyword.REGISTERS)))) {
            return true;
        }
        boolean makes = method.isConstructor() || method.isStatic() || Synthetics.isObjectClass(call.owner());
        for (Type declared : makes ? Type.getArgumentTypes(call.descriptor()) : new Type[0]) {
            String parameter = Types.of(declared.getSort() == Type.ARRAY ? declared.getElementType() : declared);
            if (parameter.equals(Types.OBJECT)
                    || types.isFunction(parameter)
                    || (models.isEngineClass(parameter) && (known.contains(parameter) || isOpenToUsers(parameter)))) {
                return true;
            }
        }
        return false;
    }

    private boolean isOpenToUsers(String type) {
        ClassInfo info = hierarchy.find(type);
        return !hierarchy.checkedSubtypes(type).isEmpty() || (info != null && info.isInterface());
    }
}
