package io.github.closureguard.benchmark;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Java programs of a chosen size, each the text of one {@code Program.java}. */
final class Programs {
    private static final int CLOSURES_PER_CLASS = 50;

    private static final String STREAM = """
            import java.io.*;
            interface Task extends Serializable { int run(int x); }
            class Wire {
                static void send(Task task) throws IOException {
                    new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(task);
                }
            }
            """;

    private static final String PLANTED_ERROR = """
            class Program {
                static void main() throws IOException {
                    Thread thread = new Thread();
                    Wire.send(x -> x + thread.getPriority());
                }
            }
            """;

    private Programs() {}

    /** One class in ten ships a closure. */
    static String manyClasses(int count) {
        return STREAM + PLANTED_ERROR + withoutClosures(count - count / 10) + repeat(count / 10, i -> """
                class Sender%d {
                    static void send(int offset) throws IOException { Wire.send(x -> x + offset); }
                }
                """.formatted(i));
    }

    /** All closures pass through one helper, which is the hard case for keeping its callers apart. */
    static String manyClosures(int count) {
        String methods = repeat(CLOSURES_PER_CLASS, i -> """
                static void send%1$d(String label) throws IOException { Wire.send(x -> x * %1$d + label.length()); }
                """.formatted(i));
        return STREAM
                + PLANTED_ERROR
                + repeat(count / CLOSURES_PER_CLASS, i -> "class Sender" + i + " {\n" + methods + "}\n");
    }

    /** The culprit comes up through a chain of factories, and the closure goes down a chain of helpers. */
    static String deepCalls(int depth) {
        return STREAM + repeat(depth, i -> """
                class Level%1$d {
                    static Object make() { return Level%2$d.make(); }
                    static void pass(Task task) throws IOException { Level%2$d.pass(task); }
                }
                """.formatted(i, i + 1)) + """
                class Level%d {
                    static Object make() { return new Thread(); }
                    static void pass(Task task) throws IOException { Wire.send(task); }
                }
                class Program {
                    static void main() throws IOException {
                        Object made = Level0.make();
                        Level0.pass(x -> x + made.hashCode());
                    }
                }
                """.formatted(depth);
    }

    /** A binary tree of objects, each of its own class, with the culprit in the last. */
    static String largeGraph(int objects) {
        IntFunction<String> field = i -> i < objects ? "final Part%1$d part%1$d = new Part%1$d(); ".formatted(i) : "";
        return STREAM
                + repeat(
                        objects,
                        i -> "class Part" + i + " implements Serializable { int weight; " + field.apply(2 * i + 1)
                                + field.apply(2 * i + 2)
                                + (i == objects - 1 ? "final Object thread = new Thread(); " : "") + "}\n")
                + """
                class Program {
                    static void main() throws IOException {
                        Part0 root = new Part0();
                        Wire.send(x -> x + root.weight);
                    }
                }
                """;
    }

    static String withoutClosures(int count) {
        return repeat(count, i -> """
                class Plain%d {
                    private final java.util.List<String> names = new java.util.ArrayList<>();
                    void add(String name) { names.add(name.trim()); }
                    int letters() {
                        int sum = 0;
                        for (String name : names) { sum += name.length(); }
                        return sum;
                    }
                }
                """.formatted(i));
    }

    /** Half the classes are correct jobs with three closures each, and half are the settings that they capture. */
    static String sparkJobs(int classes) {
        return "import org.apache.spark.api.java.JavaRDD;\n" + repeat(classes / 2, i -> """
                class Settings%1$d implements java.io.Serializable {
                    final java.util.List<String> stopWords = new java.util.ArrayList<>();
                    int weight = %1$d;
                }
                class Job%1$d {
                    int run(JavaRDD<String> words) {
                        Settings%1$d settings = new Settings%1$d();
                        return words.filter(word -> !settings.stopWords.contains(word))
                                .map(word -> word.length() * settings.weight)
                                .reduce(Integer::sum);
                    }
                }
                """.formatted(i));
    }

    private static String repeat(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining());
    }
}
