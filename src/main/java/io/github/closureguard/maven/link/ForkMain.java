package io.github.closureguard.maven.link;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.Consumer;

/** Where a forked JVM starts. It loads on Java 8, so that a JVM which is too old can say so. */
public final class ForkMain {
    private ForkMain() {}

    /** The parsers join the class path when they are first needed, which the system's loader does not allow. */
    private static final class GrowingLoader extends URLClassLoader {
        static {
            registerAsParallelCapable();
        }

        GrowingLoader() {
            super(new URL[0], ClassLoader.getSystemClassLoader().getParent());
        }

        void add(URL jar) {
            addURL(jar);
        }
    }

    /** Takes the plugin's jars as its arguments. */
    public static void main(String[] jars) throws IOException, ReflectiveOperationException {
        if (Goals.runningJava() < Goals.REQUIRED_JAVA) {
            System.err.println("It is Java " + Goals.runningJava() + ". Set -Dclosureguard.jvm to the java executable"
                    + " of a JDK " + Goals.REQUIRED_JAVA + " or later");
            System.exit(1);
        }
        GrowingLoader loader = new GrowingLoader();
        for (String jar : jars) {
            loader.add(new File(jar).toURI().toURL());
        }
        Thread.currentThread().setContextClassLoader(loader);
        // A call that cannot be answered must not leave Maven waiting.
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {
            try {
                System.err.println(thrown);
            } finally {
                System.exit(1);
            }
        });
        Consumer<URL> classPath = loader::add;
        loader.loadClass(ForkMain.class.getName())
                .getMethod("serve", Consumer.class)
                .invoke(null, classPath);
        // Maven has ended or needs this JVM no longer, so nobody waits for what may still be running.
        System.exit(0);
    }

    /** Called on the copy of this class that the growing loader has. */
    public static void serve(Consumer<URL> classPath) throws IOException {
        Link link = new Link(System.out);
        System.setOut(System.err);
        link.serve(new BufferedReader(new InputStreamReader(System.in, US_ASCII)), Goals.inThisJvm(classPath));
    }
}
