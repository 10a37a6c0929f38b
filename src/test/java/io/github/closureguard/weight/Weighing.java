package io.github.closureguard.weight;

import io.github.closureguard.api.ClosureReport;
import io.github.closureguard.api.Request;
import io.github.closureguard.api.Result;
import io.github.closureguard.api.Size;
import io.github.closureguard.testing.Checks;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A program's estimate beside the bytes that its {@code ship} method really writes. */
record Weighing(String program, Size estimate, long written) {
    /** The magic number and the version, which come before the first object. */
    private static final int STREAM_HEADER = 4;

    /** One for each class whose static {@code ship} method makes an object and writes it. */
    static List<Weighing> of(Path classes, List<Path> libraries) throws IOException, ReflectiveOperationException {
        Result result = Checks.check(Checks.of(classes).classpath(libraries).closures(Request.Closures.SHIPPED));
        List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
        for (Path library : libraries) {
            urls.add(library.toUri().toURL());
        }
        List<Weighing> weighings = new ArrayList<>();
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            for (ClosureReport report : result.closures()) {
                String program = report.location().className();
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                    loader.loadClass(program)
                            .getMethod("ship", ObjectOutputStream.class)
                            .invoke(null, out);
                }
                weighings.add(new Weighing(
                        program, report.shipments().getFirst().graph().size(), bytes.size() - STREAM_HEADER));
            }
        }
        return weighings;
    }

    double share() {
        return (double) estimate.atLeast() / written;
    }
}
