package io.github.closureguard.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.maven.Build;
import io.github.closureguard.testing.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A repository of three projects under a root without classes. The fault of {@code billing} can be seen only through
 * its dependency {@code common}, and that of {@code export} only on JDK 8.
 */
record Shop(Path root) {
    static final String BILLING_ERROR = "billing non-serializable-capture";
    static final String EXPORT_ERROR = "export non-serializable-capture";

    static final String FAULTY_CLIENT = """
            package shop;

            public class Client implements java.io.Serializable {
                private final Object link = new java.net.Socket();

                public int call() {
                    return link.hashCode();
                }
            }
            """;
    /** Differs only in the body of its constructor. */
    static final String FIXED_CLIENT = FAULTY_CLIENT.replace("java.net.Socket()", "StringBuilder()");

    static final String BILLING = """
            package shop;

            import java.io.*;

            class Billing {
                static void push(ObjectOutputStream out) throws IOException {
                    Client client = new Client();
                    out.writeObject((Runnable & Serializable) () -> client.call()); // billing
                }
            }
            """;

    private static final String EXPORT = """
            package shop;

            import java.io.*;

            class Export {
                static void push(ObjectOutputStream out) throws IOException {
                    Object source = new javax.activation.FileDataSource("orders");
                    out.writeObject((Runnable & Serializable) () -> source.hashCode()); // export
                }
            }
            """;

    /** With all but the source of {@code billing}, and with the command line where the recipes expect it. */
    static Shop in(Path folder) throws IOException {
        Shop shop = new Shop(folder.toRealPath().resolve("my shop"));
        Files.createDirectories(shop.root.resolve(".git"));
        Files.copy(
                Path.of("target/closureguard-cli.jar"),
                Files.createDirectory(shop.root.resolve("tools")).resolve("closureguard-cli.jar"));
        shop.java("common", FAULTY_CLIENT);
        shop.java("jobs/export", EXPORT);
        return shop;
    }

    void java(String project, String source) {
        Sources.write(root.resolve(project, "src/main/java"), "java", source);
    }

    void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }

    /** The files in which a SARIF report has results. */
    List<String> reported(String report) {
        JsonNode results = new JsonMapper().readTree(root.resolve(report)).requiredAt("/runs/0/results");
        return results.valueStream()
                .map(result -> result.requiredAt("/locations/0/physicalLocation/artifactLocation/uri"))
                .map(JsonNode::stringValue)
                .toList();
    }

    static void assertPasses(Build build) {
        assertThat(build.status()).as(build.log().text()).isZero();
        assertThat(build.log().linesWith("not analysed")).allMatch(line -> line.endsWith("nothing"));
    }

    static void assertFails(Build build, String... errors) {
        assertThat(build.log().errors()).as(build.log().text()).containsExactly(errors);
        assertThat(build.status()).isOne();
    }
}
