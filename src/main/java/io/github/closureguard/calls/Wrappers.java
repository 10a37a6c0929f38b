package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.ClassPath;
import io.github.closureguard.classes.Lists;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Parallel;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.models.Models;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Finds the classes of dependencies through which checked code may reach a sink, at any depth.
 *
 * <p>A class that calls an engine is followed as a whole. In any other class, only the methods that are called with
 * something to pass on are followed, which keeps the search out of most of a general library.
 */
final class Wrappers {
    private final ClassPath classPath;
    private final Models models;
    private final int threads;
    private final Map<String, Optional<Skim>> reached = new LinkedHashMap<>();
    private final Set<String> followedWhole = new HashSet<>();
    private final Set<MethodInfo> followed = new HashSet<>();
    private final Set<List<String>> inheritedCalls = new HashSet<>();
    private final Map<String, List<String>> callers = new HashMap<>();
    private final Set<String> leading = new HashSet<>();

    private record Call(String caller, Reference callee) {}

    Wrappers(ClassPath classPath, Models models, int threads) {
        this.classPath = classPath;
        this.models = models;
        this.threads = threads;
    }

    List<Skim> reachedFrom(List<Skim> checked) {
        List<Call> level = new ArrayList<>();
        for (Skim skim : checked) {
            addCallsOf(skim, level);
        }
        while (!level.isEmpty()) {
            skimCallees(level);
            List<Call> next = new ArrayList<>();
            for (Call call : level) {
                follow(call, next);
            }
            level = next;
        }
        return leadingToSinks();
    }

    private void addCallsOf(Skim caller, List<Call> calls) {
        boolean callsDependency = false;
        for (String name : caller.calledClasses) {
            callsDependency |= isDependency(name);
            noteSink(caller.type, name);
        }
        if (callsDependency) {
            addCalls(caller.type, caller.type.calls(), calls);
        }
    }

    private void addCalls(ClassInfo caller, List<Reference> references, List<Call> calls) {
        for (Reference reference : references) {
            if (reference.isCall() || reference.isLambda()) {
                noteSink(caller, reference.owner());
                if (isDependency(reference.owner())) {
                    calls.add(new Call(caller.name, reference));
                }
            }
        }
    }

    private void noteSink(ClassInfo caller, String callee) {
        if (!caller.checked
                && (models.declaresSureSinks(callee) || (models.isEngineClass(callee) && models.hasSinks(callee)))) {
            leading.add(caller.name);
        }
    }

    private boolean isDependency(String name) {
        return name.charAt(0) != '[' && models.libraryOf(name) == null && classPath.findChecked(name) == null;
    }

    private void skimCallees(List<Call> calls) {
        List<String> unread = new ArrayList<>();
        for (Call call : calls) {
            if (reached.putIfAbsent(call.callee.owner(), Optional.empty()) == null) {
                unread.add(call.callee.owner());
            }
        }
        List<Optional<Skim>> skims = Parallel.map(unread, threads, this::skim);
        for (int i = 0; i < unread.size(); i++) {
            reached.put(unread.get(i), skims.get(i));
        }
    }

    private Optional<Skim> skim(String name) {
        ClassInfo type = classPath.find(name);
        return Optional.ofNullable(type == null ? null : type.skim());
    }

    private void follow(Call call, List<Call> next) {
        Reference callee = call.callee;
        Skim skim = reached.getOrDefault(callee.owner(), Optional.empty()).orElse(null);
        if (skim == null) {
            return;
        }
        Lists.in(callers, callee.owner()).add(call.caller);
        if (followedWhole.contains(callee.owner())) {
            return;
        } else if (callsEngine(skim)) {
            followedWhole.add(callee.owner());
            addCallsOf(skim, next);
        } else if (callee.name().equals(MethodInfo.CONSTRUCTOR)) {
            // Its methods may be called through a supertype, with what the constructor was given.
            for (MethodInfo method : skim.type.methods()) {
                if (takesCargo(method.descriptor) && (method.isConstructor() || !skim.type.interfaces.isEmpty())) {
                    follow(method, next);
                }
            }
        } else {
            MethodInfo method = skim.type.method(callee.name(), callee.descriptor());
            if (method == null) {
                followInherited(skim.type, callee, next);
            } else if (takesCargo(method.descriptor) || (!method.has(Opcodes.ACC_STATIC) && mayBeLoaded(call))) {
                follow(method, next);
            }
        }
    }

    /** Whether the receiver may have been given something before, as in {@code new Runner(task).run()}. */
    private boolean mayBeLoaded(Call call) {
        return call.caller.equals(call.callee.owner())
                || followedWhole.contains(call.caller)
                || !isDependency(call.caller);
    }

    private void followInherited(ClassInfo heir, Reference callee, List<Call> next) {
        for (String parent : heir.parents) {
            Reference inherited = new Reference(callee.opcode(), parent, callee.name(), callee.descriptor());
            // A damaged class may be its own supertype.
            if (inheritedCalls.add(List.of(heir.name, parent, callee.name(), callee.descriptor()))) {
                addCalls(heir, List.of(inherited), next);
            }
        }
    }

    private void follow(MethodInfo method, List<Call> next) {
        if (followed.add(method)) {
            addCalls(method.owner, method.references(), next);
        }
    }

    private boolean callsEngine(Skim dependency) {
        for (String name : dependency.calledClasses) {
            if (models.isEngineClass(name)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a parameter may hold an object of the user's: its type is not one of the JDK's plain values. */
    private boolean takesCargo(String descriptor) {
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            Type element = parameter.getSort() == Type.ARRAY ? parameter.getElementType() : parameter;
            if (element.getSort() == Type.OBJECT && mayHoldUsersObject(element.getInternalName())) {
                return true;
            }
        }
        return false;
    }

    private boolean mayHoldUsersObject(String name) {
        if (name.equals("java/lang/Object") || models.libraryOf(name) == null || models.isEngineClass(name)) {
            return true;
        }
        ClassInfo type = classPath.find(name);
        return type != null && type.isInterface();
    }

    private List<Skim> leadingToSinks() {
        Deque<String> open = new ArrayDeque<>(leading);
        for (String name = open.poll(); name != null; name = open.poll()) {
            for (String caller : callers.getOrDefault(name, List.of())) {
                if (leading.add(caller)) {
                    open.add(caller);
                }
            }
        }
        List<Skim> wrappers = new ArrayList<>();
        for (Optional<Skim> skim : reached.values()) {
            if (skim.isPresent() && leading.contains(skim.get().type.name)) {
                wrappers.add(skim.get());
            }
        }
        return wrappers;
    }
}
