package io.github.closureguard.scale;

import io.github.closureguard.testing.Toolchain;

final class JavaFamilies implements Language {
    @Override
    public String extension() {
        return "java";
    }

    @Override
    public Toolchain toolchain() {
        return Toolchain.javac();
    }

    @Override
    public String job(Family family) {
        return """
                package JOB;
                import java.io.*;
                import java.util.*;
                public class Main {
                  interface Task extends Runnable, Serializable {}
                  private static void ship(Object part) throws IOException {
                    LIB.Wire.send((Task) () -> System.out.println(part));
                  }
                %s}
                class Valve {}
                class Gauge implements Serializable {}
                """.formatted(members(family));
    }

    @Override
    public String dependency(Family family) {
        String wire = """
                package LIB;
                import java.io.*;
                public class Wire {
                  public static void send(Object task) throws IOException { Channel.write(task); }
                }
                class Channel {
                  static void write(Object value) throws IOException {
                    new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(value);
                  }
                }
                """;
        String others = "*class Other# { String describe(Object value) { return \"#\" + value; } }";
        return family == Family.DEPENDENCY_CLASSES ? wire + others : wire;
    }

    private static String members(Family family) {
        return switch (family) {
            case CALLERS -> """
                    * static class Job# { static void run() throws IOException { step(VALUE); } private static void step(Object part) throws IOException { ship(part); } }
                      public static void run() throws IOException {
                    *   Job#.run();
                      }
                    """;
            case SHIPPING_IMPLEMENTATIONS -> """
                      interface Outlet { void put(Object part) throws IOException; }
                    * static class Local# implements Outlet { public void put(Object part) { part.hashCode(); } }
                      static class Remote implements Outlet { public void put(Object part) throws IOException { ship(part); } }
                      public static void run() throws IOException {
                        Outlet local = new Local0();
                        local.put(new Valve());
                        Outlet remote = new Remote();
                        remote.put(PLANTED);
                      }
                    """;
            case GIVING_IMPLEMENTATIONS -> """
                      interface Source { Object part(); }
                    * static class Unused# implements Source { public Object part() { return new Thread(); } }
                      static class Used implements Source { public Object part() { return PLANTED; } }
                      private static void shipFrom(Source source) throws IOException { ship(source.part()); }
                      public static void run() throws IOException { shipFrom(new Used()); }
                    """;
            case FIELDS -> """
                      static class Panel implements Serializable {
                    *   Object part# = VALUE;
                      }
                      public static void run() throws IOException { ship(new Panel()); }
                    """;
            case HELPERS_DOWN -> """
                    * private static void level#(Object part) throws IOException { levelNEXT(part); }
                      private static void levelSIZE(Object part) throws IOException { ship(part); }
                      public static void run() throws IOException { level0(PLANTED); }
                    """;
            case HELPERS_UP -> """
                    * private static Object level#() { return levelNEXT(); }
                      private static Object levelSIZE() { return PLANTED; }
                      public static void run() throws IOException { ship(level0()); }
                    """;
            case COLUMNS -> schema("schema.column(\"c#\", VALUE);");
            case CHAINED_COLUMNS -> schema("schema = schema.column(\"c#\", VALUE);");
            case REGISTRATIONS -> """
                      static class Registry {
                        private static final Map<String, Object> PARTS = new HashMap<>();
                        static Map<String, Object> parts() { return PARTS; }
                      }
                    * static void register#() { Registry.parts().put("k#", VALUE); }
                      public static void run() throws IOException {
                    *   register#();
                        ship(Registry.parts());
                      }
                    """;
            case DEPENDENCY_CLASSES -> """
                      public static void run() throws IOException { ship(PLANTED); }
                    """;
        };
    }

    private static String schema(String addition) {
        return """
                  static class Column implements Serializable {
                    final String name;
                    final Object check;
                    Column(String name, Object check) { this.name = name; this.check = check; }
                    static Column of(String name, Object check) { return new Column(name, check); }
                  }
                  static class Schema implements Serializable {
                    final List<Column> columns = new ArrayList<>();
                    Schema column(String name, Object check) { return add(name, check); }
                    private Schema add(String name, Object check) { columns.add(Column.of(name, check)); return this; }
                  }
                  static Schema orders() {
                    Schema schema = new Schema();
                *   %s
                    return schema;
                  }
                  public static void run() throws IOException { ship(orders()); }
                """.formatted(addition);
    }
}
