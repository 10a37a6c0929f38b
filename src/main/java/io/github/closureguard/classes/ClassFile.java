package io.github.closureguard.classes;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.Opcodes;

/** The bytes of one class, wherever they are kept. */
abstract class ClassFile {
    static final String SUFFIX = ".class";
    private static final int MAX_BYTES = 64 << 20;
    private static final int MAGIC = 0xCAFEBABE;

    /** Names the file for the user. */
    abstract String origin();

    abstract long size();

    abstract InputStream open() throws IOException;

    /** Whether the bytes are as they were stored, as far as that can be told. */
    boolean isIntact(byte[] bytes) {
        return true;
    }

    static ClassFile of(Path file, long size) {
        return new ClassFile() {
            @Override
            String origin() {
                return file.toString();
            }

            @Override
            long size() {
                return size;
            }

            @Override
            InputStream open() throws IOException {
                return new FileInputStream(file.toFile());
            }
        };
    }

    static ClassFile of(String origin, byte[] bytes) {
        return new ClassFile() {
            @Override
            String origin() {
                return origin;
            }

            @Override
            long size() {
                return bytes.length;
            }

            @Override
            InputStream open() {
                return new ByteArrayInputStream(bytes);
            }
        };
    }

    static ClassFile of(ZipFile archive, String archiveName, ZipEntry entry) {
        return new ClassFile() {
            @Override
            String origin() {
                return archiveName + "!/" + entry.getName();
            }

            @Override
            long size() {
                return entry.getSize();
            }

            @Override
            InputStream open() throws IOException {
                return archive.getInputStream(entry);
            }

            @Override
            boolean isIntact(byte[] bytes) {
                // ZipFile does not compare the checksum itself.
                CRC32 checksum = new CRC32();
                checksum.update(bytes);
                return checksum.getValue() == entry.getCrc();
            }
        };
    }

    /** The file's bytes, with a version that ASM accepts: newer class files have so far kept the format. */
    final byte[] read() throws IOException {
        long size = size();
        if (size < 0 || size > MAX_BYTES) {
            throw new IOException("the class file is larger than the limit of 64 MiB");
        }
        byte[] bytes = new byte[(int) size];
        try (InputStream in = open()) {
            if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
                throw new IOException("the class file is truncated");
            }
        }
        if (bytes.length == 0) {
            throw new IOException("the class file is empty");
        }
        if (!isIntact(bytes)) {
            throw new IOException("the class file is damaged: its checksum differs from the jar's");
        }
        ByteBuffer header = ByteBuffer.wrap(bytes);
        if (bytes.length < 10 || header.getInt(0) != MAGIC) {
            throw new IOException("it is not a class file");
        }
        if (header.getChar(6) > Opcodes.V25) {
            header.putChar(6, (char) Opcodes.V25);
        }
        return bytes;
    }
}
