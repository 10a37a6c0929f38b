package io.github.closureguard.classes;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** One class. The header is read at once; members and code are parsed when they are first asked for. */
public final class ClassInfo {
    /** Methods are parsed in this many batches, as each pass over a class costs time in its number of methods. */
    private static final int BATCHES = 64;

    private static final int MAJOR_VERSION_OFFSET = 6;

    public final String name;
    public final @Nullable String superName;
    public final List<String> interfaces;
    /** Its superclass, and then its interfaces. */
    public final List<String> parents;

    /** Whether it is among the inputs, and not a dependency. */
    public final boolean checked;

    /** The Java release that its class file version stands for. */
    public final int javaRelease;

    private final int access;
    private final ClassFile file;
    private final Problems problems;
    private SoftReference<ClassBytes> reader;
    private boolean compact;
    private volatile @Nullable Declarations declarations;
    private volatile boolean referencesScanned;
    private @Nullable Map<String, List<MethodInfo>> usersByMemberName;
    private final Map<MethodInfo, MethodNode> parsedAhead = new HashMap<>(0);

    ClassInfo(ClassFile file, ClassBytes reader, boolean checked, Problems problems) {
        this.name = reader.getClassName().intern();
        String extended = reader.getSuperName();
        this.superName = extended == null ? null : extended.intern();
        String[] implemented = reader.getInterfaces();
        this.parents = new ArrayList<>(implemented.length + 1);
        if (superName != null) {
            parents.add(superName);
        }
        for (int i = 0; i < implemented.length; i++) {
            implemented[i] = implemented[i].intern();
            parents.add(implemented[i]);
        }
        this.interfaces = List.of(implemented);
        this.access = reader.getAccess();
        this.javaRelease = reader.readUnsignedShort(MAJOR_VERSION_OFFSET) - Opcodes.V1_8 + 8;
        this.checked = checked;
        this.file = file;
        this.problems = problems;
        this.reader = new SoftReference<>(reader);
    }

    public boolean has(int accessFlags) {
        return (access & accessFlags) != 0;
    }

    public boolean isInterface() {
        return has(Opcodes.ACC_INTERFACE);
    }

    public boolean isConcrete() {
        return !has(Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT);
    }

    public Declarations declarations() {
        Declarations known = declarations;
        return known != null ? known : declare();
    }

    private synchronized Declarations declare() {
        Declarations known = declarations;
        if (known == null) {
            known = new Declarations(this);
            accept(known, ClassReader.SKIP_CODE);
            declarations = known;
        }
        return known;
    }

    public List<FieldInfo> fields() {
        return declarations().fields;
    }

    public List<MethodInfo> methods() {
        return declarations().methods;
    }

    public List<MethodInfo> methods(String methodName) {
        return declarations().methodsByName.getOrDefault(methodName, List.of());
    }

    public @Nullable MethodInfo method(String methodName, String descriptor) {
        List<MethodInfo> overloads = declarations().methodsByName.get(methodName);
        for (int i = 0; overloads != null && i < overloads.size(); i++) {
            if (overloads.get(i).descriptor.equals(descriptor)) {
                return overloads.get(i);
            }
        }
        return null;
    }

    public @Nullable FieldInfo field(String fieldName) {
        return declarations().fieldsByName.get(fieldName);
    }

    /** Its methods that have a {@link Reference} to a member of this name and descriptor. */
    public synchronized List<MethodInfo> methodsUsing(String memberName, String descriptor) {
        boolean indexed = methods().size() > BATCHES;
        if (indexed && usersByMemberName == null) {
            usersByMemberName = new HashMap<>();
            for (MethodInfo method : methods()) {
                for (Reference reference : method.references()) {
                    List<MethodInfo> users = Lists.in(usersByMemberName, reference.name());
                    if (users.isEmpty() || users.getLast() != method) {
                        users.add(method);
                    }
                }
            }
        }
        List<MethodInfo> users = new ArrayList<>();
        for (MethodInfo method :
                usersByMemberName == null ? methods() : usersByMemberName.getOrDefault(memberName, List.of())) {
            if (method.uses(memberName, descriptor)) {
                users.add(method);
            }
        }
        return users;
    }

    void scanReferences() {
        if (!referencesScanned) {
            synchronized (this) {
                if (!referencesScanned) {
                    accept(new ReferenceScanner(this), ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
                    referencesScanned = true;
                }
            }
        }
    }

    synchronized @Nullable MethodNode parse(MethodInfo wanted) {
        if (!parsedAhead.containsKey(wanted)) {
            List<MethodInfo> methods = methods();
            int batchSize = 1 + methods.size() / BATCHES;
            Map<MethodInfo, MethodNode> batch = new HashMap<>();
            ClassVisitor parser = new ClassVisitor(Opcodes.ASM9) {
                private int index;

                @Override
                public @Nullable MethodVisitor visitMethod(
                        int flags, String method, String type, @Nullable String signature, String[] thrown) {
                    int current = index++;
                    if (current / batchSize != wanted.index / batchSize) {
                        return null;
                    }
                    MethodNode node = new MethodNode(flags, method, type, null, null);
                    batch.put(methods.get(current), node);
                    return node;
                }
            };
            if (accept(parser, ClassReader.SKIP_FRAMES)) {
                parsedAhead.putAll(batch);
            }
        }
        return parsedAhead.remove(wanted);
    }

    /** For a class among very many: lets go of its bytes until they are needed, and shares its names with others. */
    synchronized void compact() {
        compact = true;
        reader.clear();
    }

    /** The same few names recur in every class, and a fat jar's would not fit a small heap. */
    String share(String text) {
        return compact ? text.intern() : text;
    }

    /** What its constant pool tells; null if that cannot be read. */
    public synchronized @Nullable Skim skim() {
        try {
            return new Skim(this, reader());
        } catch (IOException | RuntimeException e) {
            reportDamage(e);
            return null;
        }
    }

    /** The methods that its constant pool names, whether they are called or made into lambdas. */
    public synchronized List<Reference> calls() {
        try {
            return Skim.calls(reader());
        } catch (IOException | RuntimeException e) {
            reportDamage(e);
            return List.of();
        }
    }

    /** Says that the class file does not hold what the JVM would accept. */
    public void reportDamage(Exception failure) {
        problems.unreadable(checked, file.origin(), failure);
    }

    private boolean accept(ClassVisitor visitor, int options) {
        try {
            reader().accept(visitor, options);
            return true;
        } catch (IOException | RuntimeException e) {
            reportDamage(e);
            return false;
        }
    }

    private ClassBytes reader() throws IOException {
        ClassBytes kept = reader.get();
        if (kept == null) {
            kept = new ClassBytes(file.read());
            reader = new SoftReference<>(kept);
        }
        return kept;
    }

    @Override
    public String toString() {
        return name;
    }

    /** Whether its constant pool holds the name of one of these classes, as a class or as a text with dots. */
    public synchronized boolean namesAny(Set<String> types) {
        try {
            String pool = new String(reader().bytes, 0, reader().header, StandardCharsets.ISO_8859_1);
            for (String type : types) {
                if (pool.contains(type) || pool.contains(type.replace('/', '.'))) {
                    return true;
                }
            }
            return false;
        } catch (IOException | RuntimeException e) {
            reportDamage(e);
            return false;
        }
    }
}
