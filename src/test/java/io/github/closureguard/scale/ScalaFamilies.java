package io.github.closureguard.scale;

import io.github.closureguard.testing.Toolchain;

final class ScalaFamilies implements Language {
    @Override
    public String extension() {
        return "scala";
    }

    @Override
    public Toolchain toolchain() {
        return Toolchain.scala("2.13.18");
    }

    @Override
    public String job(Family family) {
        return """
                package JOB
                import scala.collection.mutable
                object Main {
                  private def ship(part: AnyRef): Unit = LIB.Wire.send(() => println(part))
                %s}
                class Valve
                class Gauge extends Serializable
                """.formatted(members(family));
    }

    @Override
    public String dependency(Family family) {
        String wire = """
                package LIB
                import java.io._
                object Wire {
                  def send(task: () => Unit): Unit = Channel.write(task)
                }
                object Channel {
                  def write(value: AnyRef): Unit = new ObjectOutputStream(new ByteArrayOutputStream).writeObject(value)
                }
                """;
        String others = "*class Other# { def describe(value: AnyRef): String = \"#\" + value }";
        return family == Family.DEPENDENCY_CLASSES ? wire + others : wire;
    }

    private static String members(Family family) {
        return switch (family) {
            case CALLERS -> """
                    * object Job# { def run(): Unit = step(VALUE); private def step(part: AnyRef): Unit = ship(part) }
                      def run(): Unit = {
                    *   Job#.run()
                      }
                    """;
            case SHIPPING_IMPLEMENTATIONS -> """
                      trait Outlet { def put(part: AnyRef): Unit }
                    * class Local# extends Outlet { def put(part: AnyRef): Unit = part.hashCode() }
                      class Remote extends Outlet { def put(part: AnyRef): Unit = ship(part) }
                      def run(): Unit = {
                        val local: Outlet = new Local0
                        local.put(new Valve())
                        val remote: Outlet = new Remote
                        remote.put(PLANTED)
                      }
                    """;
            case GIVING_IMPLEMENTATIONS -> """
                      trait Source { def part(): AnyRef }
                    * class Unused# extends Source { def part(): AnyRef = new Thread() }
                      class Used extends Source { def part(): AnyRef = PLANTED }
                      private def shipFrom(source: Source): Unit = ship(source.part())
                      def run(): Unit = shipFrom(new Used)
                    """;
            case FIELDS -> """
                      class Panel extends Serializable {
                    *   val part#: AnyRef = VALUE
                      }
                      def run(): Unit = ship(new Panel)
                    """;
            case HELPERS_DOWN -> """
                    * private def level#(part: AnyRef): Unit = levelNEXT(part)
                      private def levelSIZE(part: AnyRef): Unit = ship(part)
                      def run(): Unit = level0(PLANTED)
                    """;
            case HELPERS_UP -> """
                    * private def level#(): AnyRef = levelNEXT()
                      private def levelSIZE(): AnyRef = PLANTED
                      def run(): Unit = ship(level0())
                    """;
            case COLUMNS -> schema("schema.column(\"c#\", VALUE)");
            case CHAINED_COLUMNS -> schema("schema = schema.column(\"c#\", VALUE)");
            case REGISTRATIONS -> """
                      object Registry { val parts = mutable.Map.empty[String, AnyRef] }
                    * def register#(): Unit = Registry.parts("k#") = VALUE
                      def run(): Unit = {
                    *   register#()
                        ship(Registry.parts)
                      }
                    """;
            case DEPENDENCY_CLASSES -> """
                      def run(): Unit = ship(PLANTED)
                    """;
        };
    }

    private static String schema(String addition) {
        return """
                  case class Column(name: String, check: AnyRef)
                  class Schema extends Serializable {
                    val columns = mutable.ArrayBuffer.empty[Column]
                    def column(name: String, check: AnyRef): Schema = add(name, check)
                    private def add(name: String, check: AnyRef): Schema = { columns += Column(name, check); this }
                  }
                  def orders(): Schema = {
                    var schema = new Schema
                *   %s
                    schema
                  }
                  def run(): Unit = ship(orders())
                """.formatted(addition);
    }
}
