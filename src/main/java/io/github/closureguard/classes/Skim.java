package io.github.closureguard.classes;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** What a class's constant pool tells without parsing its code: which members it may use. */
public final class Skim {
    private static final int FIELD_REF = 9;
    private static final int METHOD_REF = 10;
    private static final int INTERFACE_METHOD_REF = 11;
    private static final int INVOKE_DYNAMIC = 18;
    private static final int[] NO_KEYS = {};
    private static final String[] NO_OWNERS = {};

    public final ClassInfo type;
    /** The classes whose methods it calls. */
    public final List<String> calledClasses = new ArrayList<>();
    /** The {@link #key} of each field and method that it uses, until the index takes them over. */
    int[] keys;

    /** The type that each of those is used on. */
    String[] owners;

    private int lambdas;
    private boolean scala;

    Skim(ClassInfo type, ClassBytes reader) {

        this.type = type;
        char[] buffer = new char[reader.getMaxStringLength()];
        int items = reader.getItemCount();
        keys = new int[items];
        owners = new String[items];
        String[] classes = new String[items];
        boolean[] called = new boolean[items];
        int count = 0;
        for (int i = 1; i < items; i++) {
            int item = reader.getItem(i);
            int tag = item == 0 ? 0 : reader.bytes[item - 1];
            if (tag == FIELD_REF || tag == METHOD_REF || tag == INTERFACE_METHOD_REF) {
                int ownerItem = reader.readUnsignedShort(item);
                if (classes[ownerItem] == null) {
                    classes[ownerItem] = reader.readClass(item, buffer).intern();
                }
                String owner = classes[ownerItem];
                owners[count] = owner;
                keys[count++] = key(owner, reader, item);
                if (tag != FIELD_REF && !called[ownerItem] && owner.charAt(0) != '[') {
                    called[ownerItem] = true;
                    calledClasses.add(owner);
                    scala |= owner.equals("scala/runtime/LambdaDeserialize") || owner.contains("$$anon");
                }
            } else if (tag == INVOKE_DYNAMIC && makesLambda(reader, item, buffer)) {
                lambdas++;
            }
        }
        keys = Arrays.copyOf(keys, count);
        owners = Arrays.copyOf(owners, count);
    }

    /** The pool does not tell how a method is called, so each counts as a virtual call. */
    static List<Reference> calls(ClassBytes reader) {
        List<Reference> calls = new ArrayList<>();
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int i = 1; i < reader.getItemCount(); i++) {
            int item = reader.getItem(i);
            if (item != 0 && (reader.bytes[item - 1] == METHOD_REF || reader.bytes[item - 1] == INTERFACE_METHOD_REF)) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(item + 2));
                calls.add(new Reference(
                        Opcodes.INVOKEVIRTUAL,
                        reader.readClass(item, buffer),
                        reader.readUTF8(nameAndType, buffer),
                        reader.readUTF8(nameAndType + 2, buffer)));
            }
        }
        return calls;
    }

    void dropMembers() {
        keys = NO_KEYS;
        owners = NO_OWNERS;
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

    private static int key(String owner, ClassBytes reader, int member) {
        int nameAndType = reader.getItem(reader.readUnsignedShort(member + 2));
        int name = reader.getItem(reader.readUnsignedShort(nameAndType));
        int descriptor = reader.getItem(reader.readUnsignedShort(nameAndType + 2));
        return key(owner, reader.bytes, name + 2, reader.readUnsignedShort(name), reader.readUnsignedShort(descriptor));
    }

    /** A hash of a member that leaves out the owner, which may be any class that inherits it. */
    static int key(String owner, String name, String descriptor) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        // A class file spends three bytes on each half of a surrogate pair, where UTF-8 spends four on both.
        int pairs = descriptor.length() - descriptor.codePointCount(0, descriptor.length());
        return key(owner, bytes, 0, bytes.length, descriptor.getBytes(StandardCharsets.UTF_8).length + 2 * pairs);
    }

    /** Takes the name's ASCII bytes, as decoding each name would cost more than the rest of the skim. */
    private static int key(String owner, byte[] bytes, int nameStart, int nameLength, int descriptorLength) {
        if (bytes[nameStart] == '<') {
            return owner.hashCode();
        }
        int hash = descriptorLength;
        for (int i = nameStart; i < nameStart + nameLength; i++) {
            hash = bytes[i] < 0 ? hash : 31 * hash + bytes[i];
        }
        return hash;
    }
}
