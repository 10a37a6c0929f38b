package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Extends a chain by each place that leads to its outermost method. */
public final class CallerIndex {
    private static final int MAX_IMPLEMENTATIONS = 8;

    private final Program program;

    CallerIndex(Program program) {
        this.program = program;
    }

    /** For a method that only a library or nobody calls: the places that make its object. */
    public List<CallChain> makers(CallChain chain) {
        List<CallChain> chains = new ArrayList<>();
        MethodInfo method = chain.body.method;
        if (method.isStatic() || method.isConstructor()) {
            return chains;
        }
        List<ClassInfo> classes = new ArrayList<>(List.of(method.owner));
        for (ClassInfo subtype : program.hierarchy.checkedSubtypes(method.owner.name)) {
            if (program.hierarchy.method(subtype.name, method.name, method.descriptor) == method) {
                classes.add(subtype);
            }
        }
        for (ClassInfo type : classes) {
            List<Site> sites = allocations(type);
            // Of many classes, one object of each tells which fields there are.
            for (Site site : classes.size() > MAX_IMPLEMENTATIONS && !sites.isEmpty() ? sites.subList(0, 1) : sites) {
                if (!chain.passes(site.body())) {
                    chains.add(chain.from(site.body(), CallChain.Link.OBJECT, site.instruction()));
                }
            }
        }
        return chains;
    }

    /** The calls of the method, and the lambdas that run it. */
    public List<CallChain> direct(CallChain chain) {
        MethodInfo method = chain.body.method;
        List<CallChain> chains = new ArrayList<>();
        Set<String> owners = owners(method);
        Shape shape = Shape.of(method.owner);
        boolean inOwnClass = Lambda.isBody(method.name)
                || (shape != null && shape != Shape.LOCAL_CLASS && !method.isConstructor())
                || (method.isPrivate()
                        && method.owner.declarations().enclosingClass() == null
                        && Language.of(method.owner) != Language.JAVA);
        List<MethodInfo> candidates = inOwnClass
                ? method.owner.methodsUsing(method.name, method.descriptor)
                : program.index.methodsCalling(owners, method.name, method.descriptor);
        for (MethodInfo caller : candidates) {
            Body body = refersTo(caller, owners, method) ? program.bodies.of(caller) : null;
            if (body != null && !chain.passes(body)) {
                for (Instruction instruction : body.instructions) {
                    addLink(chain, body, instruction, owners, chains);
                }
            }
        }
        return chains;
    }

    private static boolean refersTo(MethodInfo caller, Set<String> owners, MethodInfo method) {
        for (Reference reference : caller.references()) {
            if (reference.names(method.name, method.descriptor) && owners.contains(reference.owner())) {
                return true;
            }
        }
        return false;
    }

    /** The types that a call of the method can name. Calls through a widely implemented type mostly go elsewhere. */
    private Set<String> owners(MethodInfo method) {
        Set<String> owners = new HashSet<>(Set.of(method.owner.name));
        if (method.isConstructor() || method.isPrivate()) {
            return owners;
        }
        for (ClassInfo subtype : program.hierarchy.checkedSubtypes(method.owner.name)) {
            if (program.hierarchy.method(subtype.name, method.name, method.descriptor) == method) {
                owners.add(subtype.name);
            }
        }
        for (String supertype :
                method.isStatic() ? Set.<String>of() : program.hierarchy.supertypes(method.owner.name)) {
            if (!program.libraries.isLibrary(supertype)
                    && program.hierarchy.checkedSubtypes(supertype).size() <= 2 * MAX_IMPLEMENTATIONS
                    && program.hierarchy.method(supertype, method.name, method.descriptor) != null) {
                owners.add(supertype);
            }
        }
        return owners;
    }

    private void addLink(
            CallChain chain, Body caller, Instruction instruction, Set<String> owners, List<CallChain> chains) {
        MethodInfo method = chain.body.method;
        Lambda lambda = instruction.lambda();
        if (lambda != null && lambda.implementation().getName().equals(method.name)) {
            Body lambdaBody = program.bodies.ofLambda(caller.method, instruction);
            if (lambdaBody == chain.body) {
                chains.add(chain.from(caller, CallChain.Link.LAMBDA, instruction));
            } else if (lambdaBody != null && lambdaBody.isStandIn()) {
                for (Instruction call : lambdaBody.instructions) {
                    if (calls(call, method, owners)) {
                        chains.add(chain.from(lambdaBody, CallChain.Link.CALL, call)
                                .from(caller, CallChain.Link.LAMBDA, instruction));
                    }
                }
            }
        } else if (calls(instruction, method, owners)) {
            CallChain longer = chain.from(caller, CallChain.Link.CALL, instruction);
            // Scala mirrors each method of an object as a static one, which is no caller unless it is called itself.
            boolean mirror = caller.method.isStatic()
                    && caller.method.name.equals(method.name)
                    && method.owner.name.equals(caller.method.owner.name + "$");
            chains.addAll(mirror ? direct(longer) : List.of(longer));
        }
    }

    private boolean calls(Instruction instruction, MethodInfo method, Set<String> owners) {
        return instruction.kind == Instruction.Kind.CALL
                && instruction.name().equals(method.name)
                && instruction.descriptor().equals(method.descriptor)
                && owners.contains(instruction.owner())
                && (instruction.dispatches()
                        || program.hierarchy.method(instruction.owner(), instruction.name(), instruction.descriptor())
                                == method);
    }

    /** The places that create an instance of exactly this class. */
    private List<Site> allocations(ClassInfo type) {
        Set<MethodInfo> makers = new LinkedHashSet<>();
        for (MethodInfo constructor :
                type.isConcrete() ? type.methods(MethodInfo.CONSTRUCTOR) : List.<MethodInfo>of()) {
            for (MethodInfo caller :
                    program.index.methodsCalling(Set.of(type.name), constructor.name, constructor.descriptor)) {
                if (refersTo(caller, Set.of(type.name), constructor)) {
                    makers.add(caller);
                }
            }
        }
        List<Site> sites = new ArrayList<>();
        for (MethodInfo maker : makers) {
            for (Site site : program.bodies.sites(maker)) {
                if (site.instruction().kind == Instruction.Kind.NEW
                        && site.instruction().type().equals(type.name)) {
                    sites.add(site);
                }
            }
        }
        return sites;
    }
}
