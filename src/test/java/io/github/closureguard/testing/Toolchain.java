package io.github.closureguard.testing;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** A real compiler with its options. All but the running JDK's javac are forked, on a class path of their own. */
public final class Toolchain {
    private interface Launcher {
        void launch(Path folder, List<String> arguments) throws IOException;
    }

    private final String name;
    private final List<String> options;
    private final List<String> runtime;
    private final Launcher launcher;

    private Toolchain(String name, List<String> options, List<String> runtime, Launcher launcher) {
        this.name = name;
        this.options = options;
        this.runtime = runtime;
        this.launcher = launcher;
    }

    public static Toolchain javac() {
        return javac(Jdk.CURRENT);
    }

    public static Toolchain javac(Jdk jdk) {
        Launcher launcher = jdk.equals(Jdk.CURRENT)
                ? (folder, arguments) -> javacInProcess(arguments)
                : (folder, arguments) -> jdk.run("javac", folder, arguments);
        return new Toolchain("javac" + jdk.version(), List.of("-g", "-proc:none"), List.of(), launcher);
    }

    public static Toolchain ecj(String version) {
        return new Toolchain(
                "ecj" + version,
                List.of("-25", "-g", "-proc:none"),
                List.of(),
                forked(Jdk.CURRENT, "org.eclipse.jdt:ecj:" + version, "org.eclipse.jdt.internal.compiler.batch.Main"));
    }

    /** Scala 2.10 to 3. Compilers before 2.12 cannot read today's JDK, and so run on JDK 8. */
    public static Toolchain scala(String version) {
        boolean scala3 = version.startsWith("3.");
        Jdk jdk = version.matches("2\\.1[01]\\..*") ? new Jdk(8) : Jdk.CURRENT;
        return new Toolchain(
                "scala" + version,
                List.of(),
                List.of("org.scala-lang:" + (scala3 ? "scala3-library_3:" : "scala-library:") + version),
                scala3
                        ? forked(jdk, "org.scala-lang:scala3-compiler_3:" + version, "dotty.tools.dotc.Main")
                        : forked(jdk, "org.scala-lang:scala-compiler:" + version, "scala.tools.nsc.Main"));
    }

    /** The compilers of Kotlin 1 do not start on today's JDK. */
    public static Toolchain kotlin(String version) {
        return new Toolchain(
                "kotlin" + version,
                List.of("-no-stdlib", "-no-reflect", "-jvm-target", "17"),
                List.of("org.jetbrains.kotlin:kotlin-stdlib:" + version),
                forked(
                        version.startsWith("1.") ? new Jdk(17) : Jdk.CURRENT,
                        "org.jetbrains.kotlin:kotlin-compiler:" + version,
                        "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"));
    }

    /** The same compiler with these options in place of its usual ones. */
    public Toolchain withOptions(String... replacement) {
        return new Toolchain(name, List.of(replacement), runtime, launcher);
    }

    /** The coordinates of the language's library, which the class path given to {@link #compile} must hold. */
    public List<String> runtime() {
        return runtime;
    }

    /** Compiles source files, unless an earlier run has, and returns the folder of classes. Do not change it. */
    public Path compile(List<Path> sources, List<Path> classpath) {
        List<?> inputs =
                List.of(options, classpath, sources.stream().map(Sources::read).toList());
        return Cache.folder(name, inputs, folder -> compile(sources, classpath, folder.resolve("classes")))
                .resolve("classes");
    }

    /** Compiles source files into {@code classes}, and returns that folder. */
    public Path compile(List<Path> sources, List<Path> classpath, Path classes) {
        try {
            Path output = Files.createDirectories(classes).toAbsolutePath();
            List<Path> visible =
                    Stream.concat(Stream.of(output), classpath.stream()).toList();
            List<String> arguments = new ArrayList<>(options);
            arguments.addAll(List.of("-nowarn", "-classpath", Artifacts.join(visible), "-d", output.toString()));
            sources.forEach(source -> arguments.add(source.toAbsolutePath().toString()));
            launcher.launch(output.getParent(), arguments);
            return classes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Launcher forked(Jdk jdk, String coordinate, String mainClass) {
        return (folder, arguments) -> jdk.java(
                folder,
                Artifacts.classpath(coordinate),
                Stream.concat(Stream.of(mainClass), arguments.stream()).toList());
    }

    private static void javacInProcess(List<String> arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output);
        String[] all = Stream.concat(Stream.of("-encoding", "UTF-8"), arguments.stream())
                .toArray(String[]::new);
        if (ToolProvider.findFirst("javac").orElseThrow().run(writer, writer, all) != 0) {
            throw new AssertionError("javac failed:\n" + output);
        }
    }
}
