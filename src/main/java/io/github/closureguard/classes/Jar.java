package io.github.closureguard.classes;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A jar on the class path, opened when a class is first looked up in it. */
final class Jar implements ClassSource, Closeable {
    private static final int SMALL_ENTRIES = 500;

    private final File file;
    private final String origin;
    private final int release;
    private volatile @Nullable JarFile opened;
    private @Nullable IOException failure;

    Jar(File file, String origin, int release) {
        this.file = file;
        this.origin = origin;
        this.release = release;
    }

    @Override
    public @Nullable ClassFile find(String internalName) throws IOException {
        JarFile jar = open();
        JarEntry entry = jar.getJarEntry(internalName.concat(ClassFile.SUFFIX));
        return entry == null ? null : ClassFile.of(jar, origin, entry);
    }

    @Override
    public String origin() {
        return origin;
    }

    @Override
    public boolean isSmall() throws IOException {
        return open().size() <= SMALL_ENTRIES;
    }

    private JarFile open() throws IOException {
        JarFile jar = opened;
        return jar != null ? jar : openOnce();
    }

    private synchronized JarFile openOnce() throws IOException {
        if (failure != null) {
            throw failure;
        }
        JarFile jar = opened;
        if (jar == null) {
            try {
                jar = new JarFile(file, false, ZipFile.OPEN_READ, Runtime.Version.parse(Integer.toString(release)));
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
        JarFile jar = opened;
        if (jar != null) {
            jar.close();
        }
    }
}
