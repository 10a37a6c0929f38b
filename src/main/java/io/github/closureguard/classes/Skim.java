package io.github.closureguard.classes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.ClassReader;

/** What a class's constant pool tells without parsing its code: which members it may use. */
public final class Skim {
    private static final int FIELD_REF = 9;
    private static final int METHOD_REF = 10;
    private static final int INTERFACE_METHOD_REF = 11;
    private static final int INVOKE_DYNAMIC = 18;

    public final ClassInfo type;
    /** The classes whose methods it calls. */
    public final List<String> calledClasses = new ArrayList<>();
    /** The {@link #key} of each field and method that it uses, until the index takes them over. */
    int[] keys;

    private int lambdas;
    private boolean scala;

    Skim(ClassInfo type, ClassReader reader) {
        this.type = type;
        char[] buffer = new char[reader.getMaxStringLength()];
        int items = reader.getItemCount();
        int[] found = new int[items];
        boolean[] called = new boolean[items];
        int count = 0;
        for (int i = 1; i < items; i++) {
            int item = reader.getItem(i);
            int tag = item == 0 ? 0 : reader.readByte(item - 1);
            if (tag == FIELD_REF || tag == METHOD_REF || tag == INTERFACE_METHOD_REF) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(item + 2));
                String name = reader.readUTF8(nameAndType, buffer);
                int descriptorBytes =
                        reader.readUnsignedShort(reader.getItem(reader.readUnsignedShort(nameAndType + 2)));
                String owner = reader.readClass(item, buffer);
                found[count++] = key(owner, name, descriptorBytes);
                int ownerItem = reader.readUnsignedShort(item);
                if (tag != FIELD_REF && !called[ownerItem] && owner.charAt(0) != '[') {
                    called[ownerItem] = true;
                    calledClasses.add(owner.intern());
                    scala |= owner.equals("scala/runtime/LambdaDeserialize") || owner.contains("$$anon");
                }
            } else if (tag == INVOKE_DYNAMIC && makesLambda(reader, item, buffer)) {
                lambdas++;
            }
        }
        keys = Arrays.copyOf(found, count);
    }

    /** The other call sites concatenate strings, switch on patterns, serve records or deserialize Scala lambdas. */
    private static boolean makesLambda(ClassReader reader, int item, char[] buffer) {
        String descriptor = reader.readUTF8(reader.getItem(reader.readUnsignedShort(item + 2)) + 2, buffer);
        return descriptor.endsWith(";")
                && !descriptor.endsWith(")Ljava/lang/String;")
                && !descriptor.endsWith(")Ljava/lang/Object;");
    }

    /** Whether scalac wrote it; false for some classes of Scala that make no closure. */
    public boolean isScala() {
        return scala;
    }

    public int lambdas() {
        return lambdas;
    }

    /** A hash of a member that leaves out the owner, which may be any class that inherits it. */
    static int key(String owner, String name, int descriptorBytes) {
        return name.equals(MethodInfo.CONSTRUCTOR) ? owner.hashCode() : name.hashCode() * 31 + descriptorBytes;
    }

    /** ASM reads a class lazily, so a file that is cut off after its constant pool would go unnoticed. */
    static void requireWhole(ClassReader reader, int length) throws IOException {
        int offset = reader.header + 6;
        offset += 2 + 2 * reader.readUnsignedShort(offset);
        for (int table = 0; table < 2; table++) {
            int members = reader.readUnsignedShort(offset);
            offset += 2;
            for (int i = 0; i < members; i++) {
                offset = skipAttributes(reader, offset + 6);
            }
        }
        if (skipAttributes(reader, offset) != length) {
            throw new IOException("the class file is truncated or damaged");
        }
    }

    private static int skipAttributes(ClassReader reader, int start) {
        int offset = start + 2;
        for (int left = reader.readUnsignedShort(start); left > 0; left--) {
            offset += 6 + reader.readInt(offset + 2);
        }
        return offset;
    }
}
