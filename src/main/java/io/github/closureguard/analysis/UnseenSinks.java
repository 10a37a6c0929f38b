package io.github.closureguard.analysis;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Hierarchy;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.classes.Types;
import io.github.closureguard.models.CallModel;
import io.github.closureguard.models.Engine;
import io.github.closureguard.models.Entry;
import io.github.closureguard.models.MethodPattern;
import io.github.closureguard.models.ModelFile;
import io.github.closureguard.models.Models;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Tells whether a call is one of a sink, though an engine's class that would show it is missing. Models name the
 * supertypes of receivers and functions, and what a missing class extends is unknown, so both are inferred.
 */
final class UnseenSinks {
    /** A class of an engine that is not on the class path. */
    record Gap(String type, Engine engine) {}

    private final Hierarchy hierarchy;
    private final Models models;
    private final List<Skim> checked;
    private final Map<String, Engine> sinkOwners = new LinkedHashMap<>();
    private final List<MethodPattern> takingFunctions = new ArrayList<>();
    private final Memo<String, List<Gap>> gaps = new Memo<>(this::findGaps);
    private final Memo<String, Boolean> engineTypes = new Memo<>(this::isEngineType);
    private final Memo<String, List<String>> receivers = new Memo<>(this::findReceivers);
    private final Memo<String, List<MethodPattern>> functionSinks = new Memo<>(this::findFunctionSinks);
    private @Nullable Set<Engine> implemented;

    UnseenSinks(Hierarchy hierarchy, Models models, List<ModelFile> files, List<Skim> checked) {
        this.hierarchy = hierarchy;
        this.models = models;
        this.checked = checked;
        for (ModelFile file : files) {
            for (Entry entry : file.entries) {
                for (MethodPattern pattern : entry.sink() == null ? List.<MethodPattern>of() : entry.methods()) {
                    sinkOwners.put(pattern.owner(), entry.engine());
                    if (entry.operands().contains(Entry.FUNCTIONS)) {
                        takingFunctions.add(pattern);
                    }
                }
            }
        }
    }

    /** Goes by the constant pool. */
    boolean mayBeCalledBy(Skim caller) {
        for (String called : caller.calledClasses) {
            if (engineTypes.get(called)) {
                for (Reference call : caller.type.calls()) {
                    if (calledAs(call, caller.type) != null) {
                        return true;
                    }
                }
                return false;
            }
        }
        return false;
    }

    boolean extendsMissingClass(ClassInfo type) {
        for (String parent : type.parents) {
            if (!gaps.get(parent).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** The missing class, if the engine ships what this override returns. */
    @Nullable
    Gap takingResultOf(MethodInfo method) {
        for (CallModel.Shipped shipped :
                models.call(method.owner.name, method.name, method.descriptor).shipped()) {
            if (shipped.position() == CallModel.RESULT && !method.isStatic()) {
                return gap(method.owner.name);
            }
        }
        return null;
    }

    /** The missing class, if the call hands something to its engine. */
    @Nullable
    Gap calledAs(Reference call, ClassInfo caller) {
        if (!engineTypes.get(call.owner())) {
            return null;
        }
        Gap gap = givenShippedOperand(call);
        return gap != null ? gap : givenLikelyFunction(call, caller);
    }

    /** The models say that an operand is shipped, and the receiver or that operand has a gap. */
    private @Nullable Gap givenShippedOperand(Reference call) {
        Gap ofOwner = gap(call.owner());
        // The models know a static method by its name, so the rest of the engine is enough to check what it is given.
        boolean known = ofOwner != null && call.opcode() == Opcodes.INVOKESTATIC && isPartlyPresent(ofOwner.engine);
        Gap gap = known ? null : ofOwner;
        for (String receiver : receivers(call)) {
            for (CallModel.Shipped shipped :
                    models.call(receiver, call.name(), call.descriptor()).shipped()) {
                int position = shipped.position();
                if (position != CallModel.RESULT && (receiver.equals(call.owner()) || mayInherit(call, position))) {
                    Gap found = gap != null || position < 0
                            ? gap
                            : gap(parameters(call).get(position));
                    if (found != null) {
                        return found;
                    }
                }
            }
        }
        return null;
    }

    private boolean isPartlyPresent(Engine engine) {
        return sinkOwners.entrySet().stream()
                .anyMatch(owner -> owner.getValue().equals(engine) && hierarchy.find(owner.getKey()) != null);
    }

    /**
     * Whether it is an optional part of an engine whose rest is there: a connector, or a receiver of which only the name
     * suggests that it has sinks. That is reported as any other missing class is.
     */
    boolean isOnlySuspected(Gap gap, Reference call) {
        return isOptionalPart(gap)
                || (gap.type.equals(call.owner()) && !models.declaresSinks(gap.type) && isPartlyPresent(gap.engine));
    }

    boolean isOptionalPart(Gap gap) {
        return gap.engine.isOptional(gap.type) && isPartlyPresent(gap.engine);
    }

    /** Not if a model speaks of the type itself, nor if all that is shipped is an object of the engine's own. */
    private boolean mayInherit(Reference call, int position) {
        return !classifies(call, position) && (position >= 0 || hierarchy.find(call.owner()) != null);
    }

    private boolean classifies(Reference call, int position) {
        return models.call(call.owner(), call.name(), call.descriptor()).classifies(position);
    }

    /**
     * A sink takes functions, and is given a missing type. That is taken for a function if the engine does not supply
     * it, as it does columns and type descriptions, and if the checked code has any function to give.
     */
    private @Nullable Gap givenLikelyFunction(Reference call, ClassInfo caller) {
        List<String> parameters = takesFunctions(call) ? parameters(call) : List.of();
        for (int position = 0; position < parameters.size(); position++) {
            String parameter = parameters.get(position);
            Gap gap = gap(parameter);
            if (gap != null
                    && !models.declaresSinks(parameter)
                    && !classifies(call, position)
                    && !getsFromEngine(caller, parameter)
                    && implemented().contains(gap.engine)) {
                Gap ofReceiver = gap(call.owner());
                return ofReceiver != null ? ofReceiver : gap;
            }
        }
        return null;
    }

    private boolean takesFunctions(Reference call) {
        for (String receiver : receivers(call)) {
            for (MethodPattern pattern : functionSinks.get(receiver)) {
                if (pattern.matches(call.name(), call.descriptor())) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<MethodPattern> findFunctionSinks(String type) {
        Set<String> supertypes = hierarchy.supertypes(type);
        String plain = type.endsWith("$") ? type.substring(0, type.length() - 1) : type;
        List<MethodPattern> patterns = new ArrayList<>();
        for (MethodPattern pattern : takingFunctions) {
            if (supertypes.contains(pattern.owner()) || plain.equals(pattern.owner())) {
                patterns.add(pattern);
            }
        }
        return patterns;
    }

    private boolean getsFromEngine(ClassInfo caller, String type) {
        for (Reference call : caller.calls()) {
            boolean makes = call.name().equals(MethodInfo.CONSTRUCTOR)
                    ? call.owner().equals(type) && !caller.parents.contains(type)
                    : call.descriptor().endsWith(")L" + type + ";");
            if (makes && models.isEngineClass(call.owner())) {
                return true;
            }
        }
        return false;
    }

    /** The engines that have a missing type above a checked class, a class that one calls, or a lambda. */
    private synchronized Set<Engine> implemented() {
        if (implemented == null) {
            Set<String> types = new HashSet<>();
            for (Skim skim : checked) {
                types.add(skim.type.name);
                for (String called : skim.calledClasses) {
                    if (models.libraryOf(called) == null && hierarchy.find(called) != null) {
                        types.add(called);
                    }
                }
                for (MethodInfo method : skim.lambdas() > 0 ? skim.type.methods() : List.<MethodInfo>of()) {
                    addLambdaTypes(method, types);
                }
            }
            implemented = new HashSet<>();
            for (String type : types) {
                for (Gap gap : gaps.get(type)) {
                    implemented.add(gap.engine);
                }
            }
        }
        return implemented;
    }

    private static void addLambdaTypes(MethodInfo method, Set<String> types) {
        MethodNode code = method.references().stream().anyMatch(Reference::isLambda) ? method.parse() : null;
        if (code != null) {
            for (AbstractInsnNode instruction : code.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode site) {
                    types.add(Types.of(Type.getReturnType(site.desc)));
                }
            }
        }
    }

    /** The type that is called, and the types with sinks from which it may inherit the method. */
    private List<String> receivers(Reference call) {
        boolean inherited =
                call.opcode() != Opcodes.INVOKESTATIC && !call.name().equals(MethodInfo.CONSTRUCTOR);
        return inherited ? receivers.get(call.owner()) : List.of(call.owner());
    }

    /** An engine keeps a subtype beside its supertype, or names it after that. */
    private List<String> findReceivers(String type) {
        List<String> found = new ArrayList<>(List.of(type));
        for (Gap gap : gaps.get(type)) {
            for (Map.Entry<String, Engine> owner : sinkOwners.entrySet()) {
                String folder = Types.packageOf(owner.getKey());
                if (owner.getValue().equals(gap.engine)
                        && !gap.type.endsWith("$")
                        && (Types.packageOf(gap.type).equals(folder)
                                || gap.type.endsWith(owner.getKey().substring(folder.length())))) {
                    found.add(owner.getKey());
                }
            }
        }
        return found;
    }

    private boolean isEngineType(String type) {
        return !gaps.get(type).isEmpty() || (mayExtendEngine(type) && models.hasSinks(type));
    }

    /** The classes of language libraries are not read to find out. */
    private boolean mayExtendEngine(String type) {
        return !Types.isArray(type)
                && !Types.isPrimitive(type)
                && (models.libraryOf(type) == null || models.isEngineClass(type));
    }

    private @Nullable Gap gap(String type) {
        List<Gap> all = gaps.get(type);
        return all.isEmpty() ? null : all.getFirst();
    }

    /** The missing classes of engines among the type and those above it. One with sinks comes first. */
    private List<Gap> findGaps(String type) {
        if (!mayExtendEngine(type)) {
            return List.of();
        }
        List<Gap> found = new ArrayList<>();
        for (String supertype : hierarchy.supertypes(type)) {
            if (isMissing(supertype)) {
                Engine engine =
                        models.isEngineClass(supertype) ? models.libraryOf(supertype) : sinkOwners.get(supertype);
                if (engine != null) {
                    found.add(models.declaresSinks(supertype) ? 0 : found.size(), new Gap(supertype, engine));
                }
            }
        }
        return List.copyOf(found);
    }

    /** A Scala class without its companion is another version of the engine, and not an absent one. */
    private boolean isMissing(String type) {
        return hierarchy.find(type) == null
                && !(type.endsWith("$") && hierarchy.find(type.substring(0, type.length() - 1)) != null);
    }

    /** An array stands for its elements. */
    private static List<String> parameters(Reference call) {
        List<String> types = new ArrayList<>();
        for (Type type : Type.getArgumentTypes(call.descriptor())) {
            types.add(Types.of(type.getSort() == Type.ARRAY ? type.getElementType() : type));
        }
        return types;
    }
}
