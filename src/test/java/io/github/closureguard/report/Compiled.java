package io.github.closureguard.report;

import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.testing.Checks;
import io.github.closureguard.testing.Sources;
import java.nio.file.Path;
import java.util.List;

/** Results of the real analysis, with closures and sources. */
final class Compiled {
    private Compiled() {}

    /** One closure that fails in two ways, for reasons that lie far from its line and in other files. */
    static Result underTwoCallers(Path folder) {
        return check(folder, """
                import java.io.*;
                import java.util.function.*;
                public abstract class Model implements Serializable {
                    double rate = 0.9;
                    void ship(ObjectOutputStream out) throws IOException {
                        out.writeObject((DoubleUnaryOperator & Serializable) price -> {
                            %s
                            return price * rate;
                        });
                    }
                }
                """.formatted("price++;\n".repeat(20)), """
                public class Audited extends Model {
                    final Thread audit = new Thread();
                }
                """, """
                public class Remote extends Model {
                    final java.net.Socket socket = new java.net.Socket();
                }
                """, """
                public class Jobs {
                    static void audited(java.io.ObjectOutputStream out) throws Exception {
                        new Audited().ship(out);
                    }
                    static void remote(java.io.ObjectOutputStream out) throws Exception {
                        new Remote().ship(out);
                    }
                }
                """);
    }

    /** One finding that {@code fix} repairs, and then one that it leaves alone. The file is as Windows saves it. */
    static Result partlyRepairable(Path folder) {
        return check(folder, """
                import java.io.*;
                import java.util.function.*;
                public class Pricing implements Serializable {
                    private final double rate;
                    private final Thread audit = new Thread();
                    Pricing(double rate) { this.rate = rate; }
                    void ship(ObjectOutputStream out) throws IOException {
                \tout.writeObject((DoubleUnaryOperator & Serializable) price -> price * rate); // <img src=x>
                    }
                    void watch(ObjectOutputStream out) throws IOException {
                        Thread worker = new Thread();
                        out.writeObject((Runnable & Serializable) () -> worker.start());
                    }
                }""".replace("\n", "\r\n"));
    }

    private static Result check(Path folder, String... sources) {
        return Checks.check(Checks.of(Sources.compileJava(folder, sources))
                .sourceRoots(List.of(folder.resolve("src")))
                .closures(Request.Closures.SHIPPED));
    }
}
