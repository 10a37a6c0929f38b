package io.github.closureguard.ir;

import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.closures.Lambda;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The code of methods and lambdas, each parsed when it is first asked for. It is shared between threads. */
public final class Bodies {
    private final Linker linker;
    private final Memo<MethodInfo, Optional<Body>> bodies =
            new Memo<>(method -> build(method, method.parse(), false, Map.of()));
    private final Map<Instruction, Optional<Body>> standIns = new ConcurrentHashMap<>();

    private final Map<Map<Instruction, Boolean>, Map<Integer, Instruction>> specialized = new ConcurrentHashMap<>();

    public Bodies(Linker linker) {
        this.linker = linker;
    }

    /** The method's code; null if it has none that can be read. */
    public @Nullable Body of(MethodInfo method) {
        return bodies.get(method).orElse(null);
    }

    /** The method's instructions; empty if it has none that can be read. */
    public List<Site> sites(MethodInfo method) {
        Body body = of(method);
        return body == null ? List.of() : body.sites(body.instructions);
    }

    /** The method's instructions of one kind that name this member. */
    public List<Site> find(MethodInfo method, Instruction.Kind kind, String name) {
        Body body = of(method);
        return body == null ? List.of() : body.sites(body.find(kind, name));
    }

    /** The code that runs when a lambda made in this method is called. The captures are its first parameters. */
    public @Nullable Body ofLambda(MethodInfo maker, Instruction site) {
        Lambda lambda = Objects.requireNonNull(site.lambda);
        if (lambda.isMethodReference()) {
            return standIns.computeIfAbsent(
                            site,
                            s -> build(maker, BodyBuilder.standIn(lambda.implementation(), site.line), true, Map.of()))
                    .orElse(null);
        }
        MethodInfo method = linker.implementation(lambda);
        return method == null ? null : of(method);
    }

    /** The {@code new} in code out of sight that calls this constructor; null if that has no code that can be read. */
    public @Nullable Site creationBy(MethodInfo constructor) {
        Body body = of(constructor);
        if (body == null || body.instructions.isEmpty()) {
            return null;
        }
        Handle target = new Handle(
                Opcodes.H_NEWINVOKESPECIAL, constructor.owner.name, constructor.name, constructor.descriptor, false);
        Body caller = standIns.computeIfAbsent(
                        body.exit,
                        _ -> build(
                                constructor,
                                BodyBuilder.standIn(target, body.instructions.getFirst().line),
                                true,
                                Map.of()))
                .orElse(null);
        return caller == null ? null : new Site(caller, caller.instructions.getFirst());
    }

    /** The name of what a lambda captures, as far as the debug information tells. */
    public String captureName(Site lambda, int capture) {
        Instruction maker = lambda.instruction().operands[capture][0];
        if (lambda.body().isEnclosingInstance(maker)) {
            return "this";
        }
        Instruction source =
                maker.kind == Instruction.Kind.CAST && maker.variable == null ? maker.operands[0][0] : maker;
        Body body = ofLambda(lambda.body().method, lambda.instruction());
        String inside = body != null && capture < body.parameters.size() ? body.parameters.get(capture).variable : null;
        boolean isField = source.kind == Instruction.Kind.GET_FIELD || source.kind == Instruction.Kind.GET_STATIC;
        return inside != null
                ? inside
                : Objects.requireNonNullElse(
                        source.variable,
                        isField
                                ? source.name
                                : Objects.requireNonNull(lambda.instruction().lambda)
                                                .isMethodReference()
                                        ? "receiver"
                                        : "capture");
    }

    private static Optional<Body> build(
            MethodInfo method, @Nullable MethodNode node, boolean standIn, Map<Instruction, Boolean> decisions) {
        try {
            return node == null ? Optional.empty() : Optional.of(BodyBuilder.build(method, node, standIn, decisions));
        } catch (AnalyzerException | IOException | RuntimeException e) {
            method.owner.reportDamage(e);
            return Optional.empty();
        }
    }

    /**
     * Whether a value still reaches an operand once these branches are decided. Copies between variables leave no
     * instruction, so {@code v = flag ? a : b} takes a second pass over the method to tell.
     */
    public boolean reaches(Instruction maker, Site user, int position, Map<Instruction, Boolean> decisions) {
        Map<Integer, Instruction> byIndex = specialized.get(decisions);
        if (byIndex == null) {
            byIndex = new HashMap<>();
            MethodInfo method = user.body().method;
            for (Instruction instruction :
                    build(method, method.parse(), false, decisions).orElse(user.body()).instructions) {
                byIndex.put(instruction.index, instruction);
            }
            specialized.put(Map.copyOf(decisions), byIndex);
        }
        Instruction twin = byIndex.get(user.instruction().index);
        if (twin == null) {
            return false;
        }
        for (Instruction candidate : twin.operands[position]) {
            if (candidate.index == maker.index && (maker.index >= 0 || candidate.position() == maker.position())) {
                return true;
            }
        }
        return false;
    }
}
