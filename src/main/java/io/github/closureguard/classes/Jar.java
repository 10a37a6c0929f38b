package io.github.closureguard.classes;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A jar on the class path, opened when a class is first looked up in it, and closed by the last of its users. */
final class Jar implements ClassSource, Closeable {

    private final File file;
    private final String origin;
    private final int release;
    private volatile @Nullable JarFile opened;
    private @Nullable IOException damage;
    private int users = 1;

    Jar(File file, String origin, int release) {
        this.file = file;
        this.origin = origin;
        this.release = release;
    }

    /** Adds a user, who must close it too. */
    synchronized Jar share() {
        users++;
        return this;
    }

    @Override
    public @Nullable ClassFile find(String path) throws IOException {
        JarFile jar = open();
        ZipEntry entry = jar.getEntry(path);
        return entry == null ? null : ClassFile.of(jar, origin, entry);
    }

    @Override
    public String origin() {
        return origin;
    }

    private JarFile open() throws IOException {
        JarFile jar = opened;
        return jar != null ? jar : openOnce();
    }

    private synchronized JarFile openOnce() throws IOException {
        if (damage != null) {
            throw damage;
        }
        JarFile jar = opened;
        if (jar == null) {
            try {
                jar = new JarFile(file, false, ZipFile.OPEN_READ, Runtime.Version.parse(Integer.toString(release)));
            } catch (IOException e) {
                // A refusal may be over by the next look-up; damage stays.
                if (Problems.isRefusal(e)) {
                    throw e;
                }
                damage = new IOException("it is not a readable jar (" + e.getMessage() + ")", e);
                throw damage;
            }
            opened = jar;
        }
        return jar;
    }

    @Override
    public synchronized void close() throws IOException {
        JarFile jar = opened;
        if (--users == 0 && jar != null) {
            jar.close();
        }
    }
}
