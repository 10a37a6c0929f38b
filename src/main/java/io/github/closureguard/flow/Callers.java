package io.github.closureguard.flow;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Reference;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Extends a route by each place that leads to its outermost method. */
public final class Callers {
    private static final int MAX_IMPLEMENTATIONS = 8;

    private final Program program;

    public Callers(Program program) {
        this.program = program;
    }

    /** For a method that only a library or nobody calls: the places that make its object. */
    public List<Route> makers(Route route) {
        List<Route> routes = new ArrayList<>();
        MethodInfo method = route.body.method;
        if (method.isStatic() || method.isConstructor()) {
            return routes;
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
                if (!route.passes(site.body())) {
                    routes.add(route.from(site.body(), Route.Link.OBJECT, site.op()));
                }
            }
        }
        return routes;
    }

    /** The calls of the method, and the lambdas that run it. */
    public List<Route> direct(Route route) {
        MethodInfo method = route.body.method;
        List<Route> routes = new ArrayList<>();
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
            Body body = refersTo(caller, owners, method) ? program.body(caller) : null;
            if (body != null && !route.passes(body)) {
                for (Op op : body.ops) {
                    addLink(route, body, op, owners, routes);
                }
            }
        }
        return routes;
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
            if (!program.isLibrary(supertype)
                    && program.hierarchy.checkedSubtypes(supertype).size() <= 2 * MAX_IMPLEMENTATIONS
                    && program.hierarchy.method(supertype, method.name, method.descriptor) != null) {
                owners.add(supertype);
            }
        }
        return owners;
    }

    private void addLink(Route route, Body caller, Op op, Set<String> owners, List<Route> routes) {
        MethodInfo method = route.body.method;
        Lambda lambda = op.lambda;
        if (lambda != null && lambda.implementation().getName().equals(method.name)) {
            Body lambdaBody = program.lambdaBody(caller.method, op);
            if (lambdaBody == route.body) {
                routes.add(route.from(caller, Route.Link.LAMBDA, op));
            } else if (lambdaBody != null && lambdaBody.standIn) {
                for (Op call : lambdaBody.ops) {
                    if (calls(call, method, owners)) {
                        routes.add(route.from(lambdaBody, Route.Link.CALL, call).from(caller, Route.Link.LAMBDA, op));
                    }
                }
            }
        } else if (calls(op, method, owners)) {
            Route longer = route.from(caller, Route.Link.CALL, op);
            // Scala mirrors each method of an object as a static one, which is no caller unless it is called itself.
            boolean mirror = caller.method.isStatic()
                    && caller.method.name.equals(method.name)
                    && method.owner.name.equals(caller.method.owner.name + "$");
            routes.addAll(mirror ? direct(longer) : List.of(longer));
        }
    }

    private boolean calls(Op op, MethodInfo method, Set<String> owners) {
        return op.kind == Op.Kind.CALL
                && op.name.equals(method.name)
                && op.descriptor.equals(method.descriptor)
                && owners.contains(op.owner)
                && (op.dispatches() || program.hierarchy.method(op.owner, op.name, op.descriptor) == method);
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
            for (Site site : program.sites(maker)) {
                if (site.op().kind == Op.Kind.NEW && site.op().type.equals(type.name)) {
                    sites.add(site);
                }
            }
        }
        return sites;
    }
}
