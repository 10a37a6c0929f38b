package io.github.closureguard.weight;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The source of a program that builds a random graph of objects and writes it. */
final class RandomGraph {
    static final String PARTS = """
            import java.io.Serializable;
            class Box implements Serializable {
                final Object content;
                Box(Object content) { this.content = content; }
            }
            class Pair extends Box {
                final Object second;
                final String label = "a pair of things";
                transient long[] cache = new long[5000];
                double score;
                Pair(Object first, Object second) { super(first); this.second = second; }
            }
            class Table implements Serializable {
                final int[] cells;
                Table(int rows, int columns) { cells = new int[rows * columns]; }
            }
            class Cell implements Serializable { Object value; }
            """;

    private static final int PLAIN_SHAPES = 10;
    private static final int ALL_SHAPES = 18;

    private final Random random;
    private final int shapes;
    private final StringBuilder code = new StringBuilder();
    private final List<String> visible = new ArrayList<>();
    private int names;

    private RandomGraph(long seed) {
        random = new Random(seed * 7919);
        // Every other program has branches, early exits and removals, which the bound must survive.
        shapes = seed % 2 == 0 ? PLAIN_SHAPES : ALL_SHAPES;
    }

    static String source(long seed) {
        RandomGraph graph = new RandomGraph(seed);
        String first = graph.value(3);
        String second = graph.value(2);
        return """
                import java.util.*;
                public class Graph%d {
                    public static void ship(java.io.ObjectOutputStream out) throws Exception {
                        boolean no = Boolean.getBoolean("never.set");
                %s
                        out.writeObject(new Pair(%s, %s));
                    }
                }
                """.formatted(seed, graph.code, first, second);
    }

    /** Adds the statements that make a value, and gives its variable. */
    private String value(int depth) {
        String name = "v" + names++;
        int length = random.nextInt(depth == 0 ? 400 : 25);
        switch (random.nextInt(depth == 0 ? 5 : shapes)) {
            case 0 ->
                assign(name, "new " + pick(List.of("byte", "char", "int", "long", "double")) + "[" + length * 9 + "]");
            case 1 -> assign(name, "new float[" + length % 30 + "][" + random.nextInt(30) + "]");
            case 2 -> assign(name, '"' + "text".repeat(length % 40) + '"');
            case 3 -> assign(name, "new Table(" + length + ", " + random.nextInt(9) + ")");
            case 4 -> assign(name, visible.isEmpty() ? "null" : pick(visible));
            case 5 -> assign(name, "new Pair(" + value(depth - 1) + ", " + value(depth - 1) + ")");
            case 6 -> assign(name, "new Object[] {" + value(depth - 1) + ", " + value(depth - 1) + "}");
            case 7 -> fill(name, "List<Object> $ = new ArrayList<>();", length, "$.add(@);", depth);
            case 8 -> fill(name, "Object[] $ = new Object[" + length + "];", length, "$[#] = @;", depth);
            case 9 -> fill(name, "Map<Integer, Object> $ = new HashMap<>();", length, "$.put(#, @);", depth);
            case 10 -> assign(name, "no ? " + value(depth - 1) + " : " + value(0));
            case 11 -> fill(name, "List<Object> $ = new LinkedList<>();", length, "if (# > 2) break; $.add(@);", depth);
            case 12 -> fill(name, "List<Object> $ = new ArrayList<>();", length, "if (# < 3) $.add(@);", depth);
            case 13 -> fill(name, "Map<String, Object> $ = new TreeMap<>();", length, "$.put(\"key\", @);", depth);
            case 14 -> fill(name, "Object[] $ = new Object[30];", length, "$[# / 9] = @;", depth);
            case 15 -> fill(name, "List<Object> $ = new ArrayList<>();", length, "$.add(@); $.remove(0);", depth);
            case 16 -> fill(name, "Cell $ = new Cell();", length, "if (no) $.value = @;", depth);
            default -> fill(name, "List<Object> $ = new ArrayList<>();", length, "$.add(@); #++;", depth);
        }
        visible.add(name);
        return name;
    }

    private void assign(String name, String expression) {
        code.append("Object " + name + " = " + expression + ";\n");
    }

    /** In the texts, {@code $} is the holder, {@code #} the counter and {@code @} the value of one round. */
    private void fill(String name, String declaration, int rounds, String statement, int depth) {
        String counter = "i" + names++;
        code.append(declaration.replace("$", name) + "\n");
        code.append("for (int # = 0; # < %d; #++) {\n".formatted(rounds).replace("#", counter));
        int outside = visible.size();
        String element = value(depth - 1);
        visible.subList(outside, visible.size()).clear();
        code.append(statement.replace("$", name).replace("#", counter).replace("@", element) + "\n}\n");
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
