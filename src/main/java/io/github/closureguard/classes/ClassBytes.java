package io.github.closureguard.classes;

import java.io.IOException;
import org.objectweb.asm.ClassReader;

/** A reader that also shows the bytes which it reads. */
final class ClassBytes extends ClassReader {
    final byte[] bytes;

    ClassBytes(byte[] bytes) {
        super(bytes);
        this.bytes = bytes;
    }

    /** ASM reads a class lazily, so a file that is cut off after its constant pool would go unnoticed. */
    void requireWhole() throws IOException {
        int offset = header + 6;
        offset += 2 + 2 * readUnsignedShort(offset);
        for (int table = 0; table < 2; table++) {
            int members = readUnsignedShort(offset);
            offset += 2;
            for (int i = 0; i < members; i++) {
                offset = skipAttributes(offset + 6);
            }
        }
        if (skipAttributes(offset) != bytes.length) {
            throw new IOException("the class file is truncated or damaged");
        }
    }

    private int skipAttributes(int start) {
        int offset = start + 2;
        for (int left = readUnsignedShort(start); left > 0; left--) {
            offset += 6 + readInt(offset + 2);
        }
        return offset;
    }
}
