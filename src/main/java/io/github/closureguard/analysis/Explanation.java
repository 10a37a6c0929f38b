package io.github.closureguard.analysis;

import io.github.closureguard.api.CaptureGraph;
import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.Finding;
import io.github.closureguard.api.Location;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.FieldInfo;
import io.github.closureguard.classes.MethodInfo;
import io.github.closureguard.classes.Types;
import io.github.closureguard.cleaners.Anatomy;
import io.github.closureguard.closures.Lambda;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Node;
import io.github.closureguard.ir.Body;
import io.github.closureguard.ir.Site;
import io.github.closureguard.pointsto.Context;
import io.github.closureguard.pointsto.ProgramPoint;
import io.github.closureguard.pointsto.Use;
import io.github.closureguard.rules.Advice;
import io.github.closureguard.rules.Diagnosis;
import io.github.closureguard.rules.Wording;
import io.github.closureguard.sinks.SinkSite;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Describes a closure for {@code explain} and the pictures. */
final class Explanation {
    private final Program program;
    private final SourceNames names;

    Explanation(Program program) {
        this.program = program;
        names = program.names;
    }

    ClosureReport ofLocal(Site closure, String whyLocal) {
        String subject = "closure in " + program.places.describe(closure.body().method);
        return report(
                closure.locate(program.places),
                subject,
                closure,
                closure.instruction().type(),
                List.of(),
                whyLocal);
    }

    ClosureReport ofShipped(Shipment shipment, Node node, List<Diagnosis> diagnoses, Pictures pictures) {
        Wording wording = new Wording(shipment);
        ProgramPoint origin = node.value.origin;
        Site made = origin == null || node.value.lambda() == null
                ? null
                : new Site(origin.context().body, origin.instruction());
        Location location = wording.locate(wording.place(node));
        List<Diagnosis> own = new ArrayList<>(diagnoses);
        own.removeIf(diagnosis ->
                node != shipment.graph.root && diagnosis.finding().location().line() != location.line());
        ClosureReport.Shipment trip = trip(
                shipment,
                node,
                pictures.below(node, own, location),
                own.stream().map(Diagnosis::finding).toList());
        return report(location, wording.describe(node), made, node.type(), List.of(trip), "");
    }

    private ClosureReport report(
            Location location,
            String subject,
            @Nullable Site site,
            String type,
            List<ClosureReport.Shipment> shipments,
            String whyLocal) {
        Lambda lambda = site == null ? null : site.instruction().lambda();
        List<ClosureReport.Name> fields = new ArrayList<>();
        if (site != null && lambda != null) {
            Type[] captures = Type.getArgumentTypes(site.instruction().descriptor());
            for (int i = 0; i < captures.length; i++) {
                fields.add(field(program.bodies.captureName(site, i), Types.of(captures[i])));
            }
            String language = Language.of(site.body().method.owner).toString();
            String shape = language.charAt(0)
                    + language.substring(1).toLowerCase(Locale.ROOT)
                    + (lambda.isMethodReference() ? " method reference" : " lambda");
            String implementation = dotted(lambda.implementation().getOwner()) + "."
                    + lambda.implementation().getName();
            return new ClosureReport(
                    location,
                    subject,
                    shape,
                    implementation,
                    anatomy(new Anatomy(program, site, lambda), fields),
                    shipments,
                    whyLocal);
        }
        ClassInfo info = program.hierarchy.find(type);
        Shape shape = info == null ? null : Shape.of(info);
        for (FieldInfo field : info == null ? List.<FieldInfo>of() : info.fields()) {
            if (!field.isStatic() && !Synthetics.isLazyFlag(field.name)) {
                fields.add(field(field.name, field.type()));
            }
        }
        ClosureReport.Anatomy anatomy = info == null || program.libraries.isLibrary(info)
                ? new ClosureReport.Anatomy(List.of(), List.of(), List.of(), List.of(), Map.of())
                : anatomy(new Anatomy(program, info), fields);
        return new ClosureReport(
                location,
                subject,
                shape == null ? "object of a named class" : shape.description,
                dotted(type),
                anatomy,
                shipments,
                whyLocal);
    }

    private ClosureReport.Anatomy anatomy(Anatomy anatomy, List<ClosureReport.Name> fields) {
        List<ClosureReport.Name> methods = new ArrayList<>();
        for (MethodInfo method : anatomy.methods) {
            if (!method.isConstructor()
                    && !method.has(Opcodes.ACC_BRIDGE)
                    && !method.name.startsWith("<")
                    && !Synthetics.isLambdaDeserializer(method)) {
                methods.add(new ClosureReport.Name(
                        Lambda.isBody(method.name) ? "the lambda's body" : SourceNames.member(method.name),
                        method.name));
            }
        }
        List<ClosureReport.Name> inner = new ArrayList<>();
        for (ClassInfo type : anatomy.innerClasses) {
            inner.add(type(type));
        }
        for (MethodInfo lambda : anatomy.innerLambdas) {
            inner.add(new ClosureReport.Name("closure" + firstLine(lambda), lambda.name));
        }
        Map<ClosureReport.Name, List<ClosureReport.Name>> accessed = new LinkedHashMap<>();
        for (Map.Entry<ClassInfo, Set<String>> outer : anatomy.accessedFields.entrySet()) {
            List<ClosureReport.Name> read = new ArrayList<>();
            for (String field : outer.getValue()) {
                read.add(new ClosureReport.Name(SourceNames.member(field), field));
            }
            accessed.put(type(outer.getKey()), read);
        }
        return new ClosureReport.Anatomy(fields, methods, inner, List.copyOf(accessed.keySet()), accessed);
    }

    private ClosureReport.Shipment trip(Shipment shipment, Node node, CaptureGraph graph, List<Finding> findings) {
        List<Location> calls = new ArrayList<>();
        ProgramPoint made = node.value.origin;
        for (ProgramPoint call = shipment.at; call != null; ) {
            calls.add(0, call.locate(program.places));
            Context caller = call.context().parent;
            call = caller == null || (made != null && made.context().isWithin(call.context()))
                    ? null
                    : new ProgramPoint(caller, call.context().site);
        }
        List<ClosureReport.Name> copied = new ArrayList<>();
        for (ClassInfo type : shipment.cleaning.copied()) {
            copied.add(type(type));
        }
        Map<String, ClosureReport.Name> nulled = new LinkedHashMap<>();
        for (Edge edge : shipment.cleaning.nulled()) {
            ClosureReport.Name owner = type(Objects.requireNonNull(edge.slot.field()).owner);
            String bytecode = owner.bytecode() + "." + edge.slot.name();
            nulled.put(
                    bytecode, new ClosureReport.Name(edge.slot.sourceName() + " of the " + owner.source(), bytecode));
        }
        Set<String> needs = new LinkedHashSet<>();
        String change = addNeeds(shipment, node, needs, new HashSet<>());
        return new ClosureReport.Shipment(
                shipment.sinkSite.way() == SinkSite.Way.PASSED
                        ? shipment.sinkSite.via()
                        : "any stream, once " + shipment.sinkSite.phrase(),
                calls,
                shipment.cleaning.summary(),
                copied,
                List.copyOf(nulled.values()),
                graph,
                List.copyOf(needs),
                change,
                findings);
    }

    /** Adds what is read, looking through outer references, and gives the change that would do without those. */
    private String addNeeds(Shipment shipment, Node node, Set<String> needs, Set<Node> seen) {
        String change = "";
        for (Edge edge : seen.add(node) ? node.edges : List.<Edge>of()) {
            if (edge.isOuter() && edge.isShipped() && edge.doubts.isEmpty()) {
                String further = addNeeds(shipment, edge.to, needs, seen);
                Shape shape = shipment.shape(edge.to);
                change = shape != null && shape.isLiteral()
                        ? further
                        : new Advice(shipment).forEnclosingInstance(edge).text();
                addUnshippedNeeds(shipment, edge.to, needs);
            } else if (shipment.worker().isRead(edge)
                    && (edge.isShipped() || !shipment.worker().reads(edge).isEmpty())
                    && GraphView.isShown(edge)) {
                needs.add(field(edge.slot.name(), edge.to.type()).source());
            }
        }
        return change;
    }

    /** An instance that cannot be written has no fields in the graph. */
    private void addUnshippedNeeds(Shipment shipment, Node instance, Set<String> needs) {
        for (Use use : instance.isBad() ? shipment.worker().uses(instance) : List.<Use>of()) {
            if (use.kind() == Use.Kind.READ) {
                needs.add(field(use.instruction().name(), use.instruction().type())
                        .source());
            }
        }
    }

    private ClosureReport.Name field(String name, String type) {
        return new ClosureReport.Name(
                SourceNames.member(name) + ": " + names.simpleType(type), name + ": " + dotted(type));
    }

    private ClosureReport.Name type(ClassInfo type) {
        Shape shape = Shape.of(type);
        String line = "";
        for (MethodInfo constructor : type.methods(MethodInfo.CONSTRUCTOR)) {
            line = shape == null ? "" : firstLine(constructor);
        }
        return new ClosureReport.Name(
                shape != null && shape.isLiteral() ? "closure" + line : names.simpleType(type.name) + line,
                dotted(type.name));
    }

    private String firstLine(MethodInfo method) {
        Body body = program.bodies.of(method);
        int line = body == null || body.instructions.isEmpty()
                ? 0
                : program.places
                        .locate(method, body.instructions.getFirst().line())
                        .line();
        return line > 0 ? " at line " + line : "";
    }

    static String dotted(String type) {
        return Types.isArray(type) ? Type.getType(type).getClassName() : type.replace('/', '.');
    }
}
