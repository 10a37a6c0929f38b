package io.github.closureguard.classes;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A jar on the class path, opened when a class is first looked up in it. */
final class Jar implements ClassSource, Closeable {
    private static final int SMALL_ENTRIES = 500;

    private final File file;
    private final String origin;
    private final int release;
    private volatile @Nullable ZipFile opened;
    private @Nullable JarFile versioned;
    private @Nullable IOException failure;

    Jar(File file, String origin, int release) {
        this.file = file;
        this.origin = origin;
        this.release = release;
    }

    @Override
    public @Nullable ClassFile find(String path) throws IOException {
        ZipFile zip = open();
        ZipEntry entry = zip.getEntry(path);
        if (entry == null) {
            return null;
        }
        // Reading the manifest costs more than a look-up, so only a jar that has the class is asked for its versions.
        JarFile jar = versioned();
        return jar.isMultiRelease()
                ? ClassFile.of(jar, origin, jar.getJarEntry(path))
                : ClassFile.of(zip, origin, entry);
    }

    private synchronized JarFile versioned() throws IOException {
        if (versioned == null) {
            versioned = new JarFile(file, false, ZipFile.OPEN_READ, Runtime.Version.parse(Integer.toString(release)));
        }
        return versioned;
    }

    @Override
    public String origin() {
        return origin;
    }

    @Override
    public boolean isSmall() throws IOException {
        return open().size() <= SMALL_ENTRIES;
    }

    private ZipFile open() throws IOException {
        ZipFile jar = opened;
        return jar != null ? jar : openOnce();
    }

    private synchronized ZipFile openOnce() throws IOException {
        if (failure != null) {
            throw failure;
        }
        ZipFile jar = opened;
        if (jar == null) {
            try {
                jar = new ZipFile(file);
            } catch (IOException e) {
                failure = new IOException("it is not a readable jar (" + e.getMessage() + ")", e);
                throw failure;
            }
            opened = jar;
        }
        return jar;
    }

    @Override
    public synchronized void close() throws IOException {
        ZipFile jar = opened;
        if (jar != null) {
            jar.close();
        }
        if (versioned != null) {
            versioned.close();
        }
    }
}
