package io.github.closureguard.analysis;

import io.github.closureguard.api.Location;
import io.github.closureguard.api.Problem;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Parallel;
import io.github.closureguard.classes.Problems;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Skim;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reports where checked code hands something to an engine whose classes are missing: once for each class and missing
 * class. Code is parsed only in a class whose constant pool shows such a call.
 */
final class MissingEngines {
    private final UnseenSinks sinks;
    private final BiFunction<MethodInfo, Integer, Location> places;
    private final Problems problems;

    MissingEngines(UnseenSinks sinks, BiFunction<MethodInfo, Integer, Location> places, Problems problems) {
        this.sinks = sinks;
        this.places = places;
        this.problems = problems;
    }

    void report(List<Skim> checked, int threads) {
        Parallel.map(checked, threads, skim -> {
            try {
                report(skim);
            } catch (RuntimeException e) {
                // Bytecode that the JVM would refuse must not cost the findings of other classes.
                problems.add(Problem.Kind.INTERNAL_FAILURE, skim.type.name.replace('/', '.'), e.toString());
            }
            return skim;
        });
    }

    private void report(Skim skim) {
        boolean calls = sinks.mayBeCalledBy(skim);
        Set<String> named = new HashSet<>();
        if (calls || sinks.extendsMissingClass(skim.type)) {
            for (MethodInfo method : skim.type.methods()) {
                UnseenSinks.Gap returnedTo = sinks.takingResultOf(method);
                MethodNode code = calls || returnedTo != null ? method.parse() : null;
                if (code != null) {
                    report(method, code, returnedTo, named);
                }
            }
        }
    }

    private void report(MethodInfo method, MethodNode code, UnseenSinks.@Nullable Gap returnedTo, Set<String> named) {
        ClassInfo caller = method.owner;
        int line = 0;
        for (AbstractInsnNode instruction : code.instructions) {
            line = instruction instanceof LineNumberNode number ? number.line : line;
            Reference call = callOf(instruction);
            UnseenSinks.Gap gap = call == null ? null : sinks.calledAs(call, caller);
            if (call != null && gap != null && sinks.isOnlySuspected(gap, call)) {
                addAsMissingClass(gap);
            } else if (call != null && gap != null && named.add(gap.type())) {
                String callee = call.name().equals(MethodInfo.CONSTRUCTOR) ? "a constructor" : call.name() + "()";
                add(gap, callee + " hands something to ", method, line);
            }
            if (returnedTo != null && instruction.getOpcode() == Opcodes.ARETURN && named.add(returnedTo.type())) {
                if (sinks.isOptionalPart(returnedTo)) {
                    addAsMissingClass(returnedTo);
                } else {
                    add(returnedTo, method.name + "() returns something to ", method, line);
                }
            }
        }
    }

    private void addAsMissingClass(UnseenSinks.Gap gap) {
        problems.add(Problem.Kind.MISSING_CLASS, gap.type().replace('/', '.'), "it is not on the class path");
    }

    private void add(UnseenSinks.Gap gap, String how, MethodInfo method, int line) {
        problems.add(
                Problem.Kind.MISSING_ENGINE,
                gap.type().replace('/', '.'),
                how + gap.engine().name(),
                places.apply(method, line));
    }

    /** A method reference counts as a call. */
    private static @Nullable Reference callOf(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return new Reference(call.getOpcode(), call.owner, call.name, call.desc);
        }
        if (instruction instanceof InvokeDynamicInsnNode site
                && site.bsmArgs.length > 1
                && site.bsmArgs[1] instanceof Handle target
                && target.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
            int opcode = target.getTag() == Opcodes.H_INVOKESTATIC ? Opcodes.INVOKESTATIC : Opcodes.INVOKEVIRTUAL;
            return new Reference(opcode, target.getOwner(), target.getName(), target.getDesc());
        }
        return null;
    }
}
