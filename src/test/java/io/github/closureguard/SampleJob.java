package io.github.closureguard;

import io.github.closureguard.testing.Sources;
import java.nio.file.Path;

/** A small Java project that ships closures through a plain object stream. */
public final class SampleJob {
    public static final String WIRE = """
            package shop;

            public class Wire {
                public interface Task extends Runnable, java.io.Serializable {}

                static void send(Task task) throws java.io.IOException {
                    new java.io.ObjectOutputStream(new java.io.ByteArrayOutputStream()).writeObject(task);
                }
            }
            """;

    /** Its closure, on line 6, holds a socket. */
    public static final String PRICING = """
            package shop;

            public class Pricing {
                public static void discounted() throws java.io.IOException {
                    java.net.Socket socket = new java.net.Socket();
                    Wire.send(() -> System.out.println(socket.getPort()));
                }
            }
            """;

    /** Its closure holds only a string. */
    public static final String BILLING = """
            package shop;

            public class Billing {
                public static void total(String currency) throws java.io.IOException {
                    Wire.send(() -> System.out.println(currency));
                }
            }
            """;

    private SampleJob() {}

    /** Compiles all three under {@code folder}, and returns the folder of classes. */
    public static Path compile(Path folder) {
        return Sources.compileJava(folder, WIRE, PRICING, BILLING);
    }
}
