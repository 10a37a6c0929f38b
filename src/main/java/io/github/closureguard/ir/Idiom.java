package io.github.closureguard.ir;

import io.github.closureguard.classes.MethodInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.InsnList;

/** A pattern that a compiler writes, and the plain form that the analysis sees in its place. */
interface Idiom {
    List<Idiom> ALL = List.of(new Scala3LazyWrite(), new KotlinLateinitCheck(), new ResourceNullTest());

    /** Gives the instruction that stands for this one, or null to drop it. Users are not linked yet. */
    @Nullable
    Instruction normalize(Instruction instruction, Draft draft);

    /** A method whose body is being built. */
    record Draft(MethodInfo method, InsnList code, List<Instruction> parameters, ControlFlowGraph controlFlow) {}
}
