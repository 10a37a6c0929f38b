package io.github.closureguard.rules;

import io.github.closureguard.api.Rule;
import io.github.closureguard.calls.LambdaDeserializers;
import io.github.closureguard.calls.Program;
import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.closures.Shape;
import io.github.closureguard.closures.SourceNames;
import io.github.closureguard.closures.Synthetics;
import io.github.closureguard.graph.Edge;
import io.github.closureguard.graph.Judgement;
import io.github.closureguard.graph.Node;
import io.github.closureguard.graph.StreamRules;
import io.github.closureguard.pointsto.Doubts;
import io.github.closureguard.worker.Shipment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** An object is written, but cannot be read back. */
final class NotDeserializable {
    private NotDeserializable() {}

    static List<Fault> check(Shipment shipment) {
        List<Fault> faults = new ArrayList<>();
        if (shipment.sink().mechanism().copiesFields()) {
            return faults;
        }
        StreamRules stream = new StreamRules(shipment.program);
        for (Node node : shipment.graph.nodes()) {
            if (stream.lacksArrivalConstructor(node) && shipment.graph.isCertain(node)) {
                String constructed = Objects.requireNonNull(stream.constructedOnArrival(node.type())).name;
                faults.add(fault(shipment, node, constructed, stream.isExternalizable(node.type())));
            }
            LambdaDeserializers.Mismatch mismatch = stream.mismatchOf(node);
            if (mismatch != null) {
                faults.add(fault(shipment, node, mismatch));
            }
        }
        return faults;
    }

    private static Fault fault(Shipment shipment, Node node, String constructed, boolean external) {
        String type = shipment.program.names.type(node.type());
        String cause = external
                ? "it is Externalizable, and has no public constructor without arguments"
                : "its superclass " + shipment.program.names.simpleType(constructed)
                        + " is not serializable, and has no accessible constructor without arguments";
        return new Fault(
                Rule.NOT_DESERIALIZABLE,
                shipment.graph.pathTo(node),
                (node == shipment.graph.root ? "" : "holds " + type + ", which ") + "cannot be read back: " + cause,
                type,
                Doubts.NONE,
                null,
                external
                        ? fixExternalizable(shipment.program, constructed)
                        : fixSuperclass(shipment.program, constructed));
    }

    private static String fixExternalizable(Program program, String type) {
        String name = program.names.simpleType(type);
        ClassInfo own = program.libraries.checked(type);
        if (own == null) {
            return "Ship the plain data that the " + name + " is made from, and create it on the worker.";
        }
        // Each constructor of an inner or local class has hidden parameters.
        boolean inner = Shape.of(own) != null
                || own.fields().stream().anyMatch(field -> Synthetics.isOuterReference(field.name));
        return (inner ? "Make it a top-level class, and give it" : "Give " + name)
                + " a public constructor without arguments.";
    }

    private static String fixSuperclass(Program program, String type) {
        String name = program.names.simpleType(type);
        String obstacle = Obstacles.toDeclaring(program, type);
        if (obstacle == null) {
            return "Make " + name + " Serializable, so that its fields travel too.";
        }
        return "Do not extend " + name + ", but create one on the worker from plain data, since " + obstacle + ".";
    }

    private static Fault fault(Shipment shipment, Node lambda, LambdaDeserializers.Mismatch mismatch) {
        SourceNames names = shipment.program.names;
        String subject = lambda == shipment.graph.root ? "" : "holds a lambda that ";
        List<Edge> path = shipment.graph.pathTo(lambda);
        String culprit = names.type(lambda.type());
        return switch (mismatch) {
            case LambdaDeserializers.StaleDescriptor _ ->
                new Fault(
                        Rule.NOT_DESERIALIZABLE,
                        path,
                        subject
                                + "cannot be read back: a type in its signature was renamed after compiling, as by shading, and its class looks for the old name",
                        culprit,
                        Doubts.NONE,
                        null,
                        "Write a class in place of the lambda, or do not relocate the types that it takes, returns or captures.");
            case LambdaDeserializers.Twin twin ->
                new Fault(
                        Rule.NOT_DESERIALIZABLE,
                        path,
                        subject + "is read back as an earlier reference to the same method, which takes "
                                + names.type(twin.twinsType()) + " and not " + names.type(twin.ownType()),
                        culprit,
                        Doubts.stated(twin.certain() ? "" : "it works as long as each argument is of that class"),
                        null,
                        "Write a lambda in place of the method reference.");
        };
    }

    /** An engine that copies other objects field by field can do so for a class, but has no name for a lambda. */
    static List<Fault> checkReflectiveRoot(Shipment shipment) {
        Node root = shipment.graph.root;
        if (root.judgement() != Judgement.PLAIN_LAMBDA) {
            return List.of();
        }
        return List.of(new Fault(
                Rule.NOT_DESERIALIZABLE,
                List.of(),
                "is a plain lambda, which is written but cannot be read back",
                shipment.program.names.type(root.type()),
                Doubts.NONE,
                null,
                new Advice(shipment).forUnserializable(root, List.of()).text()));
    }
}
