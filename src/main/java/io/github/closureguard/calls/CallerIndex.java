package io.github.closureguard.calls;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Instruction;
import io.github.closureguard.ir.Site;
import io.github.closureguard.models.Keyword;
import io.github.closureguard.models.MethodPattern;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Finds the places that lead to a method, and extends call chains by them. It is shared between threads. */
public final class CallerIndex {
    private final Program program;
    private final Memo<MethodInfo, List<MethodInfo>> callingMethods = new Memo<>(this::findCallingMethods);
    private final Memo<MethodInfo, List<Caller>> callers = new Memo<>(this::findCallers);
    private final Memo<MethodInfo, Set<MethodInfo>> leading = new Memo<>(method -> leadingTo(List.of(method)));
    private final Memo<ClassInfo, List<Site>> allocations = new Memo<>(this::findAllocations);

    /** @param inReference for a method reference, the call in the body that stands in for it */
    private record Caller(
            Site site, CallChain.Link link, @Nullable Site inReference) {}

    CallerIndex(Program program) {
        this.program = program;
    }

    /** The chain, extended by each call of its outermost method and by each lambda that runs that. */
    public List<CallChain> direct(CallChain chain) {
        List<CallChain> chains = new ArrayList<>();
        for (Caller caller : chain.body.isStandIn() ? List.<Caller>of() : callers.get(chain.body.method)) {
            if (!chain.passes(caller.site.body())) {
                CallChain inner =
                        caller.inReference == null ? chain : chain.from(caller.inReference, CallChain.Link.CALL);
                CallChain longer = inner.from(caller.site, caller.link);
                // A Scala object's static mirror is no caller unless it is called itself.
                chains.addAll(
                        Synthetics.isMirror(longer.body.method, chain.body.method) ? direct(longer) : List.of(longer));
            }
        }
        return chains;
    }

    /** The chain, extended by each place that makes the object of its outermost method. */
    public List<CallChain> makers(CallChain chain) {
        List<CallChain> chains = new ArrayList<>();
        MethodInfo method = chain.body.method;
        if (method.isStatic() || method.isConstructor()) {
            return chains;
        }
        for (ClassInfo heir : program.resolver.heirsOf(method)) {
            for (Site site : allocations.get(heir)) {
                if (!chain.passes(site.body())) {
                    chains.add(chain.from(site, CallChain.Link.OBJECT));
                }
            }
        }
        return chains;
    }

    /** The chain, extended by the making of each subclass that inherits its outermost method and that only users create. */
    public List<CallChain> unseenMakers(CallChain chain, String receiver) {
        List<CallChain> chains = new ArrayList<>();
        MethodInfo method = chain.body.method;
        for (ClassInfo heir : method.isStatic() || !method.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED)
                ? List.<ClassInfo>of()
                : program.resolver.heirsOf(method)) {
            if (heir != method.owner
                    && program.hierarchy.isSubtype(heir.name, receiver)
                    && allocations.get(heir).isEmpty()) {
                for (Site site : creationsByUsers(heir)) {
                    chains.add(chain.from(site, CallChain.Link.OBJECT));
                }
            }
        }
        return chains;
    }

    /** A stand-in for each way in which code out of sight can create an object of the class. */
    public List<Site> creationsByUsers(ClassInfo type) {
        List<Site> sites = new ArrayList<>();
        for (MethodInfo constructor : type.isConcrete() && program.types.isPublic(type)
                ? type.methods(MethodInfo.CONSTRUCTOR)
                : List.<MethodInfo>of()) {
            Site site = constructor.has(Opcodes.ACC_PUBLIC)
                            && !constructor.has(Opcodes.ACC_SYNTHETIC)
                            && !program.models.isAnnotated(constructor, Keyword.TEST_ONLY)
                    ? program.bodies.creationBy(constructor)
                    : null;
            if (site != null) {
                sites.add(site);
            }
        }
        return sites;
    }

    /** The places in sight that create an instance of exactly this class. */
    public List<Site> allocations(ClassInfo type) {
        return allocations.get(type);
    }

    /** These methods, and all that lead to one of them by calls or lambdas. */
    public Set<MethodInfo> leadingTo(Collection<MethodInfo> methods) {
        Set<MethodInfo> found = new LinkedHashSet<>();
        Deque<MethodInfo> open = new ArrayDeque<>(methods);
        for (MethodInfo method = open.poll(); method != null; method = open.poll()) {
            open.addAll(found.add(method) ? callingMethods(method) : List.of());
        }
        return found;
    }

    /** The same for one method, worked out once. */
    public Set<MethodInfo> leadingTo(MethodInfo method) {
        return Collections.unmodifiableSet(leading.get(method));
    }

    /** The methods that refer to this one, by a call or a lambda. No code is parsed to find them. */
    public List<MethodInfo> callingMethods(MethodInfo method) {
        return callingMethods.get(method);
    }

    /** Whether any code in sight, or the launcher, calls the method. */
    public boolean isCalled(MethodInfo method) {
        for (MethodInfo caller : callingMethods(method)) {
            // Bridges and mirrors only pass a call on.
            boolean passesOn = Synthetics.isMirror(caller, method)
                    || (caller.has(Opcodes.ACC_BRIDGE) && !method.has(Opcodes.ACC_BRIDGE));
            if (!passesOn || isCalled(caller)) {
                return true;
            }
        }
        return method.isStatic() && method.name.equals("main");
    }

    private List<MethodInfo> findCallingMethods(MethodInfo method) {
        Set<String> owners = program.resolver.typesNaming(method);
        Shape shape = Shape.of(method.owner);
        boolean inOwnClass = Lambda.isBody(method.name)
                || (shape != null && shape != Shape.LOCAL_CLASS && !method.isConstructor())
                || (method.isPrivate()
                        && !method.isConstructor()
                        && method.owner.declarations().enclosingClass() == null
                        && Language.of(method.owner) != Language.JAVA);
        List<MethodInfo> found = new ArrayList<>();
        // The closures inside a Scala 2.11 closure call its outer accessor.
        for (MethodInfo candidate : inOwnClass && !Synthetics.isOuterReference(method.name)
                ? method.owner.methodsUsing(method.name, method.descriptor)
                : program.index.methodsCalling(owners, method.name, method.descriptor)) {
            if (candidate != method && refersTo(candidate, owners, method)) {
                found.add(candidate);
            }
        }
        return found;
    }

    private static boolean refersTo(MethodInfo caller, Set<String> owners, MethodInfo method) {
        for (Reference reference : caller.references()) {
            if (reference.names(method.name, method.descriptor) && owners.contains(reference.owner())) {
                return true;
            }
        }
        return false;
    }

    private List<Caller> findCallers(MethodInfo method) {
        Set<String> owners = program.resolver.typesNaming(method);
        List<Caller> found = new ArrayList<>();
        for (MethodInfo caller : callingMethods(method)) {
            for (Site site : program.bodies.sites(caller)) {
                Lambda lambda = site.instruction().lambda();
                if (lambda != null && lambda.implementation().getName().equals(method.name)) {
                    addLambda(site, method, owners, found);
                } else if (calls(site.instruction(), method, owners)) {
                    found.add(new Caller(site, CallChain.Link.CALL, null));
                }
            }
        }
        return found;
    }

    private void addLambda(Site lambda, MethodInfo method, Set<String> owners, List<Caller> found) {
        Body body = program.bodies.ofLambda(lambda.body().method, lambda.instruction());
        if (body != null && body.isStandIn()) {
            for (Instruction call : body.instructions) {
                if (calls(call, method, owners)) {
                    found.add(new Caller(lambda, CallChain.Link.LAMBDA, new Site(body, call)));
                }
            }
        } else if (body != null && body.method == method) {
            found.add(new Caller(lambda, CallChain.Link.LAMBDA, null));
        }
    }

    private boolean calls(Instruction call, MethodInfo method, Set<String> owners) {
        return call.kind == Instruction.Kind.CALL
                && call.name().equals(method.name)
                && call.descriptor().equals(method.descriptor)
                && owners.contains(call.owner())
                && (call.dispatches() || program.linker.named(call) == method);
    }

    private List<Site> findAllocations(ClassInfo type) {
        if (!type.isConcrete()) {
            return List.of();
        }
        Set<MethodInfo> makers = new LinkedHashSet<>();
        for (MethodInfo constructor : type.methods(MethodInfo.CONSTRUCTOR)) {
            makers.addAll(callingMethods(constructor));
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
        return List.copyOf(sites);
    }

    /** Whether any indexed class calls one of these methods. */
    public boolean isAnyCalled(List<MethodPattern> patterns) {
        return !methodsCalling(patterns).isEmpty();
    }

    List<MethodInfo> methodsCalling(List<MethodPattern> patterns) {
        List<MethodInfo> found = new ArrayList<>();
        for (MethodPattern pattern : patterns) {
            ClassInfo owner = program.hierarchy.find(pattern.owner());
            for (MethodInfo method : owner == null ? List.<MethodInfo>of() : owner.methods()) {
                if (pattern.matches(method.name, method.descriptor)) {
                    found.addAll(program.index.methodsCalling(Set.of(pattern.owner()), method.name, method.descriptor));
                }
            }
        }
        return found;
    }
}
