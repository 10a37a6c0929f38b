package io.github.closureguard.ir;

import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Finds the line on which a call or an assignment begins. Compilers give the instruction the line on which its last
 * operand ends. The method is parsed again, so this is for findings only.
 */
final class ExpressionStart {
    private ExpressionStart() {}

    /** The line that pushes the first operand. */
    static int lineOf(Site site) {
        Instruction end = site.instruction();
        MethodNode node = site.body().standIn || end.operandCount() < 2
                ? null
                : site.body().method.parse();
        if (node == null) {
            return end.line;
        }
        Switches.lower(node);
        Frame<BasicValue>[] frames;
        try {
            frames = new Analyzer<>(new BasicInterpreter()).analyze(site.body().method.owner.name, node);
        } catch (AnalyzerException theEndIsNearEnough) {
            return end.line;
        }
        int below = frames[end.index].getStackSize() - end.operandCount();
        boolean passed = false;
        for (int i = end.index; i >= 0; i--) {
            passed |= frames[i] != null && frames[i].getStackSize() <= below;
            if (passed && node.instructions.get(i) instanceof LineNumberNode number) {
                return Math.min(number.line, end.line);
            }
        }
        return end.line;
    }
}
