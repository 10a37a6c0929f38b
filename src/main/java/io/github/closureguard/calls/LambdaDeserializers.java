package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Synthetics;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reads {@code $deserializeLambda$}, which javac, ecj and kotlinc write as a chain of comparisons with constant texts.
 * scalac lists method handles there instead, which cannot go wrong. It is shared between threads.
 */
public final class LambdaDeserializers {
    private final Program program;
    private final Memo<ClassInfo, Deserializer> deserializers = new Memo<>(LambdaDeserializers::read);

    /** Why a lambda that has been written is not read back as itself. */
    public sealed interface Mismatch {}

    /** No text is this descriptor, as when shading has renamed a class in it. */
    public record StaleDescriptor(String descriptor) implements Mismatch {}

    /**
     * An earlier reference to the same method is made in its place, and casts an argument to another type.
     *
     * @param certain false if some of its arguments may have that type too
     */
    public record Twin(String ownType, String twinsType, boolean certain) implements Mismatch {}

    private record Deserializer(Set<String> texts, List<Lambda> made) {}

    LambdaDeserializers(Program program) {
        this.program = program;
    }

    /** Null if the class that makes the lambda reads it back rightly. */
    public @Nullable Mismatch mismatch(ClassInfo maker, Lambda lambda) {
        Deserializer deserializer = deserializers.get(maker);
        if (deserializer.texts.isEmpty() || !lambda.serializable()) {
            return null;
        }
        for (String descriptor : List.of(lambda.implementation().getDesc(), lambda.erased())) {
            if (!deserializer.texts.contains(descriptor)) {
                return new StaleDescriptor(descriptor);
            }
        }
        for (Lambda first : deserializer.made) {
            if (first.implementation().equals(lambda.implementation())
                    && first.interfaceName().equals(lambda.interfaceName())
                    && first.erased().equals(lambda.erased())) {
                return twin(lambda, first);
            }
        }
        return null;
    }

    private @Nullable Twin twin(Lambda lambda, Lambda first) {
        Type[] own = Type.getArgumentTypes(lambda.instantiated());
        Type[] other = Type.getArgumentTypes(first.instantiated());
        for (int i = 0; i < Math.min(own.length, other.length); i++) {
            String given = Types.of(own[i]);
            String wanted = Types.of(other[i]);
            if (!program.hierarchy.isSubtype(given, wanted)) {
                return new Twin(given, wanted, !program.hierarchy.isSubtype(wanted, given));
            }
        }
        return null;
    }

    private static Deserializer read(ClassInfo type) {
        Deserializer deserializer = new Deserializer(new HashSet<>(), new ArrayList<>());
        boolean tellsTwinsApart = false;
        for (MethodInfo method : Language.of(type) == Language.SCALA
                ? List.<MethodInfo>of()
                : type.methods(Synthetics.LAMBDA_DESERIALIZER)) {
            MethodNode code = method.parse();
            for (AbstractInsnNode node : code == null ? new InsnList() : code.instructions) {
                if (node instanceof LdcInsnNode constant && constant.cst instanceof String text) {
                    deserializer.texts.add(text);
                } else if (node instanceof InvokeDynamicInsnNode site) {
                    Lambda lambda = Lambda.at(site);
                    if (lambda != null) {
                        deserializer.made.add(lambda);
                    }
                }
                tellsTwinsApart |= node instanceof MethodInsnNode call && call.name.equals("getInstantiatedMethodType");
            }
        }
        return tellsTwinsApart ? new Deserializer(deserializer.texts, List.of()) : deserializer;
    }
}
