package io.github.closureguard.generated;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Writes a random Java program that builds one closure and serializes it. The generator does not know whether that
 * will work: the JVM decides. No value depends on a branch, so whatever can be traced to the closure is really there.
 *
 * <p>Fields and factories are private, so that no closure escapes and the one sink is the only way out.
 *
 * <p>Running the closure adds up the references that it reaches, so a copy that has lost one gives a smaller sum.
 */
final class ProgramGenerator {
    private static final int MAX_DEPTH = 3;

    private static final List<Value> SERIALIZABLE = List.of(
            new Value("String", "\"text\""),
            new Value("Integer", "Integer.valueOf(4)"),
            new Value("Date", "new Date(0)"),
            new Value("int[]", "new int[2]"),
            new Value("Object", "java.util.regex.Pattern.compile(\"a\")"),
            new Value("Object", "Thread.State.NEW"),
            new Value("Plain[]", "new Plain[0]"),
            new Value("List<Plain>", "new ArrayList<Plain>()"),
            new Value("Object", "null"));

    private static final List<Value> NOT_SERIALIZABLE = List.of(
            new Value("Plain", "new Plain()"),
            new Value("Object", "new Object()"),
            new Value("Writer", "new StringWriter()"),
            new Value("Optional<String>", "Optional.of(\"text\")"),
            new Value("Set<String>", "new HashMap<String, String>().keySet()"),
            new Value("IntSupplier", "((IntSupplier) () -> 1)"));

    /** An expression that is valid in any static context of the program. */
    private record Value(String type, String code) {}

    private final long seed;
    private final Random random;
    private final List<String> members = new ArrayList<>();
    private int names;

    private ProgramGenerator(long seed) {
        this.seed = seed;
        // Random's first draws are nearly the same for neighbouring seeds.
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    static String packageOf(long seed) {
        return "seed" + seed;
    }

    /** A class {@code Main}, whose {@code ship(OutputStream)} writes the closure and returns what running it gives. */
    static String program(long seed) {
        return new ProgramGenerator(seed).program();
    }

    private String program() {
        String closure = closure(MAX_DEPTH, true).code();
        String handOver = pick(
                "out.writeObject(closure);",
                "write(out, closure);",
                "out.writeObject(same(closure));",
                "closure = new Box(closure); out.writeObject(closure);",
                "for (Fn each : List.of(closure)) out.writeObject(each);");
        return """
                package %s;

                import java.io.*;
                import java.util.*;
                import java.util.function.IntSupplier;

                public class Main {
                  interface Fn extends IntSupplier, Serializable {}
                  static class Plain {}
                  static class Box implements Fn {
                    private final Object content;
                    Box(Object content) { this.content = content; }
                    public int getAsInt() { return weigh(content); }
                  }
                  static int weigh(Object value) {
                    return value == null ? 0 : value instanceof IntSupplier part ? 1 + part.getAsInt() : 1;
                  }
                  private static <T> T same(T value) { return value; }
                  private static <T> T second(Object first, T second) { return second; }
                  private static Box box(Object content) { return new Box(content); }
                  private static void write(ObjectOutputStream out, Object value) throws IOException { out.writeObject(value); }

                %s
                  public static int ship(OutputStream bytes) throws IOException {
                    Fn closure = %s;
                    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                      %s
                    }
                    return closure.getAsInt();
                  }
                }
                """.formatted(packageOf(seed), String.join("\n", members).indent(2), closure, handOver);
    }

    private Value value(int depth) {
        Value value = switch (depth <= 0 ? 0 : random.nextInt(10)) {
            case 0, 1, 2 -> pick(chance(20) ? NOT_SERIALIZABLE : SERIALIZABLE);
            case 3, 4 -> container(value(depth - 1));
            case 5, 6 -> throughHelper(value(depth - 1));
            case 7, 8 -> holder(depth - 1);
            default -> closure(depth - 1, chance(80));
        };
        return chance(35) ? new Value("Object", value.code()) : value;
    }

    private Value container(Value element) {
        String code = "(Object) " + element.code();
        return switch (random.nextInt(7)) {
            case 0 -> new Value("Object[]", "new Object[] {" + code + "}");
            case 1 -> new Value("List<Object>", "Arrays.asList(" + code + ", \"more\")");
            case 2 -> new Value("List<Object>", "Collections.singletonList(" + code + ")");
            case 3 -> new Value("Object", "new java.util.concurrent.atomic.AtomicReference<>(" + code + ")");
            case 4 ->
                factory("List<Object>", "var list = new ArrayList<Object>(); list.add(" + code + "); return list;");
            case 5 ->
                factory(
                        "Map<String, Object>",
                        "var map = new HashMap<String, Object>(); map.put(\"key\", " + code + "); return map;");
            default -> new Value("Box", "box(" + code + ")");
        };
    }

    /** The same value by a detour, often past a value that is not serializable and must not be mixed up with it. */
    private Value throughHelper(Value value) {
        String type = value.type();
        String decoy = pick(NOT_SERIALIZABLE).code();
        return switch (random.nextInt(7)) {
            case 0 -> new Value(type, "Main.<" + type + ">same(" + value.code() + ")");
            case 1 -> new Value(type, "Main.<" + type + ">second(" + decoy + ", " + value.code() + ")");
            case 2 -> factory(type, "weigh(same(" + decoy + ")); return same(" + value.code() + ");");
            case 3 -> factory("Box", "weigh(box(" + decoy + ")); return box(" + value.code() + ");");
            case 4 -> factory("Object", "Object it = " + decoy + "; weigh(it); it = " + value.code() + "; return it;");
            case 5 -> new Value("Object", "box(" + value.code() + ").content");
            default -> factory(type, "return " + value.code() + ";");
        };
    }

    private Value factory(String type, String body) {
        String name = fresh("make");
        members.add("private static %s %s() { %s }".formatted(type, name, body));
        return new Value(type, name + "()");
    }

    /** An object of a new class, whose fields get their values in different ways. */
    private Value holder(int depth) {
        String name = fresh("Holder");
        StringBuilder body = new StringBuilder();
        StringBuilder setUp = new StringBuilder();
        List<String> fields = new ArrayList<>();
        Value argument = value(depth);
        body.append(field(argument.type(), "given", ";"));
        body.append("  %s(%s given) { this.given = given; }%n".formatted(name, argument.type()));
        fields.add("given");
        for (int i = random.nextInt(3); i > 0; i--) {
            String field = fresh("field");
            Value value = value(depth);
            int way = random.nextInt(10);
            body.append(field(value.type(), field, way < 5 ? " = " + value.code() + ";" : ";"));
            if (way == 0) {
                setUp.append(" made.%s = null;".formatted(field));
            } else if (way >= 5) {
                body.append("  void %s(%s value) { %s = value; }%n".formatted(field, value.type(), field));
                setUp.append(way < 9 ? " made.%s(%s);".formatted(field, value.code()) : "");
            }
            fields.add(field);
        }
        String hook = serializationHook(name, pick(fields));
        members.add("static class %s%s implements IntSupplier%s {%n%s  public int getAsInt() { return %s; }%n  %s%n}"
                .formatted(name, superclass(depth), marker(hook), body, weighSome(fields), hook));
        // What writeReplace sends arrives as another class, which a field of this class could not take.
        String type = hook.contains("writeReplace") ? "Object" : pick(name, name, "IntSupplier");
        return factory(type, "var made = new %s(%s);%s return made;".formatted(name, argument.code(), setUp));
    }

    private String field(String type, String name, String ending) {
        return "  private %s%s %s%s%n".formatted(chance(20) ? "transient " : "", type, name, ending);
    }

    private String marker(String hook) {
        return hook.contains("writeExternal") ? ", Externalizable" : chance(90) ? ", Serializable" : "";
    }

    private String superclass(int depth) {
        if (chance(75)) {
            return "";
        }
        String name = fresh("Base");
        Value value = value(depth);
        members.add("static class %s%s { private %s inherited = %s; %s}"
                .formatted(
                        name,
                        pick("", " implements Serializable"),
                        value.type(),
                        value.code(),
                        chance(15) ? name + "(int... unused) {} " : ""));
        return " extends " + name;
    }

    private String serializationHook(String className, String field) {
        String writeObject = "void writeObject(ObjectOutputStream out) throws IOException ";
        String readObject =
                " private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException ";
        return switch (random.nextInt(16)) {
            case 0 -> "private " + writeObject + "{}" + readObject + "{}";
            case 1 -> "private " + writeObject + "{ out.defaultWriteObject(); }";
            case 2 -> "public " + writeObject + "{}";
            case 3 ->
                "private " + writeObject + "{ out.writeObject(" + field + "); }" + readObject + "{ in.readObject(); }";
            case 4 -> "Object writeReplace() { return \"form\"; }";
            case 5 -> "private Object writeReplace() { return new Box(" + field + "); }";
            case 6 -> "private static final ObjectStreamField[] serialPersistentFields = {};";
            case 7 ->
                (chance(70) ? "public " + className + "() {} " : "")
                        + "public void writeExternal(ObjectOutput out) {} public void readExternal(ObjectInput in) {}";
            default -> "";
        };
    }

    /** A closure, made by a method of a new class, over some of that method's parameters and that class's fields. */
    private Value closure(int depth, boolean serializable) {
        String owner = fresh("Owner");
        boolean instance = chance(50);
        List<Value> arguments = IntStream.range(0, 1 + random.nextInt(3))
                .mapToObj(i -> value(depth))
                .toList();
        List<String> parameters =
                IntStream.range(0, arguments.size()).mapToObj(i -> "p" + i).toList();
        List<String> visible = new ArrayList<>(parameters);
        if (instance) {
            visible.addAll(List.of("state", "self()"));
        }
        Value state = value(depth - 1);
        String type = serializable ? "Fn" : "IntSupplier";
        members.add(
                "static class %s%s {%n%s  private Object self() { return \"own\"; }%n  private %s%s make(%s) { %s }%n}"
                        .formatted(
                                owner,
                                chance(75) ? " implements Serializable" : "",
                                field(state.type(), "state", " = " + state.code() + ";"),
                                instance ? "" : "static ",
                                type,
                                IntStream.range(0, arguments.size())
                                        .mapToObj(i -> arguments.get(i).type() + " " + parameters.get(i))
                                        .collect(joining(", ")),
                                shape(type, weighSome(visible), weighSome(visible))));
        String receiver = instance ? "new " + owner + "()" : owner;
        return new Value(type, receiver + arguments.stream().map(Value::code).collect(joining(", ", ".make(", ")")));
    }

    /** The body of a method that returns a closure computing {@code sum}; code around it computes {@code aside}. */
    private String shape(String type, String sum, String aside) {
        return pick(
                        "return () -> SUM;",
                        "int aside = ASIDE; return () -> aside + SUM;",
                        "return new TYPE() { public int getAsInt() { return SUM; } };",
                        "class Local implements TYPE { public int getAsInt() { return SUM; } } return new Local();",
                        "return () -> ((IntSupplier) () -> SUM).getAsInt();",
                        "return () -> new IntSupplier() { public int getAsInt() { return SUM; } }.getAsInt();",
                        "TYPE inner = () -> SUM; return inner::getAsInt;",
                        "java.util.function.Supplier<TYPE> outer = () -> { int aside = ASIDE; return () -> SUM; };"
                                + " return outer.get();")
                .replace("TYPE", type)
                .replace("ASIDE", aside)
                .replace("SUM", sum);
    }

    private String weighSome(List<String> candidates) {
        return candidates.stream()
                .filter(candidate -> chance(60))
                .map(candidate -> " + weigh(" + candidate + ")")
                .collect(joining("", "1", ""));
    }

    private String fresh(String prefix) {
        return prefix + names++;
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
