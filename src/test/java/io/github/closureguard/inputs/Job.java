package io.github.closureguard.inputs;

import io.github.closureguard.testing.Sources;
import java.nio.file.Path;
import java.util.List;

/** A small program with two faulty closures and their sound twins, for tests to pack and bend. */
final class Job {
    static final String CLIENT = """
            package lib;
            public class Client {
                public int fetch() { return 1; }
            }
            """;

    static final String SERIALIZABLE_CLIENT = CLIENT.replace("Client {", "Client implements java.io.Serializable {");

    static final String SOURCE = """
            package shop;
            import java.io.*;
            public class Job {
                interface Task extends Serializable { int run(); }
                private int rate = 2;
                void send(ObjectOutputStream out, int size) throws IOException {
                    lib.Client client = new lib.Client();
                    out.writeObject((Task) () -> client.fetch());
                    out.writeObject((Task) () -> size > 0 ? size : -size);
                    out.writeObject(new Task() { public int run() { return rate; } });
                }
                static void sendStatically(ObjectOutputStream out, int size) throws IOException {
                    out.writeObject(new Task() { public int run() { return size; } });
                }
            }
            """;

    static final String CLIENT_ERROR = "shop/Job.java:8 ERROR non-serializable-capture";
    static final String OWNER_ERROR = "shop/Job.java:10 ERROR non-serializable-capture";
    static final List<String> ERRORS = List.of(CLIENT_ERROR, OWNER_ERROR);

    private Job() {}

    /** The job and its client, in one folder of classes. */
    static Path compile(Path folder) {
        return Sources.compileJava(folder, SOURCE, CLIENT);
    }
}
