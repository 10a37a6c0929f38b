package io.github.closureguard.sinks;

import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.classes.Types;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;

/** Finds where closures are made. */
public final class ClosureSites {
    private static final String ALT_METAFACTORY = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;"
            + "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;";

    private final Program program;

    public ClosureSites(Program program) {
        this.program = program;
    }

    /** The number of lambdas and anonymous classes in the checked classes. */
    public int count() {
        int count = 0;
        for (Skim skim : program.skims) {
            count += skim.type.checked ? skim.lambdas() + (Shape.isNumbered(skim.type.name) ? 1 : 0) : 0;
        }
        return count;
    }

    /** The checked classes that make any closure, or only those that may make one which is declared serializable. */
    public List<ClassInfo> classes(boolean onlyDeclared) {
        Set<Skim> withFlaggedLambdas = new HashSet<>(
                program.index.classesCalling("java/lang/invoke/LambdaMetafactory", "altMetafactory", ALT_METAFACTORY));
        List<ClassInfo> classes = new ArrayList<>();
        for (Skim skim : program.skims) {
            boolean any =
                    skim.lambdas() > 0 && (!onlyDeclared || (withFlaggedLambdas.contains(skim) && !skim.isScala()));
            boolean scalaDeclares = skim.isScala() && namesSerializable(skim.type);
            any |= scalaDeclares && skim.lambdas() > 0;
            for (int i = 0; i < skim.calledClasses.size() && !any; i++) {
                String called = skim.calledClasses.get(i);
                any = Shape.mayBeLocal(called)
                        && (!onlyDeclared || scalaDeclares || (!skim.isScala() && implementsSerializable(called)));
            }
            if (any && skim.type.checked) {
                classes.add(skim.type);
            }
        }
        return classes;
    }

    private boolean implementsSerializable(String name) {
        ClassInfo type = program.hierarchy.find(name);
        return type != null && Types.OBJECT.equals(type.superName) && program.types.isSerializable(name);
    }

    /** scalac adds the interface to case classes and to objects by itself. */
    private boolean namesSerializable(ClassInfo type) {
        return (type.interfaces.contains(Types.SERIALIZABLE) || type.interfaces.contains("scala/Serializable"))
                && !type.isInterface()
                && !Synthetics.isObjectClass(type.name)
                && !Shape.mayBeLocal(type.name)
                && !program.hierarchy.isSubtype(type.name, "scala/Product");
    }

    public List<Site> in(MethodInfo method) {
        boolean any = false;
        for (Reference reference : method.references()) {
            any |= reference.isLambda()
                    || (reference.name().equals(MethodInfo.CONSTRUCTOR) && Shape.mayBeLocal(reference.owner()));
        }
        List<Site> sites = new ArrayList<>();
        for (Site site : any ? program.bodies.sites(method) : List.<Site>of()) {
            Instruction instruction = site.instruction();
            if (instruction.lambda() != null
                    || (instruction.kind == Instruction.Kind.NEW && program.types.shape(instruction.type()) != null)) {
                sites.add(site);
            }
        }
        return sites;
    }

    public boolean isSerializable(Site closure) {
        Lambda lambda = closure.instruction().lambda();
        return lambda != null
                ? lambda.serializable()
                : program.types.isSerializable(closure.instruction().type());
    }

    /** Whether the method may make a closure that {@link #isDeclaredSerializable}. */
    public boolean mayDeclare(MethodInfo method) {
        if (Language.of(method.owner) != Language.SCALA) {
            return true;
        }
        String result = Types.of(Type.getReturnType(method.descriptor));
        return !Synthetics.isLifted(method) && namesSerializable(method.owner) && program.types.isFunction(result);
    }

    /** Whether its author said that it is serializable. In Scala every literal is, so there the class must say so. */
    public boolean isDeclaredSerializable(Site closure) {
        Instruction instruction = closure.instruction();
        if (!isSerializable(closure) || !mayDeclare(closure.body().method)) {
            return false;
        }
        if (instruction.lambda() != null) {
            return true;
        }
        if (Language.of(closure.body().method.owner) == Language.SCALA) {
            return program.models.isFunction(instruction.type());
        }
        return program.types.shape(instruction.type()) == Shape.ANONYMOUS_CLASS
                && implementsSerializable(instruction.type());
    }
}
