package io.github.closureguard.classes;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Answers "who uses this member?" for a set of skimmed classes. */
public final class ReferenceIndex {
    private final List<Skim> skims;
    private final Hierarchy hierarchy;

    // A hash table in flat arrays, bucket after bucket: a large input has millions of entries.
    private int[] bucketEnds = {};
    private int[] keys = {};
    private int[] skimOf = {};
    private String[] owners = {};

    public ReferenceIndex(List<Skim> skims, Hierarchy hierarchy) {
        this.skims = skims;
        this.hierarchy = hierarchy;
    }

    private synchronized void build() {
        if (bucketEnds.length > 0) {
            return;
        }
        int size = 0;
        for (Skim skim : skims) {
            size += skim.keys.length;
        }
        bucketEnds = new int[Integer.highestOneBit(1 + size / 8)];
        for (Skim skim : skims) {
            count(skim.keys);
        }
        for (int bucket = 0, start = 0; bucket < bucketEnds.length; bucket++) {
            int entries = bucketEnds[bucket];
            bucketEnds[bucket] = start;
            start += entries;
        }
        keys = new int[size];
        skimOf = new int[size];
        owners = new String[size];
        for (int index = 0; index < skims.size(); index++) {
            takeOver(index);
        }
    }

    private void count(int[] added) {
        for (int key : added) {
            bucketEnds[key & (bucketEnds.length - 1)]++;
        }
    }

    private void takeOver(int index) {
        Skim skim = skims.get(index);
        for (int i = 0; i < skim.keys.length; i++) {
            int entry = bucketEnds[skim.keys[i] & (bucketEnds.length - 1)]++;
            keys[entry] = skim.keys[i];
            skimOf[entry] = index;
            owners[entry] = skim.owners[i];
        }
        skim.dropMembers();
    }

    /** The classes that may call such a method on this type. */
    public List<Skim> classesCalling(String type, String name, String descriptor) {
        return classesUsing(Set.of(type), false, name, descriptor);
    }

    private List<Skim> classesUsing(Set<String> types, boolean orBelow, String name, String descriptor) {
        build();
        String first = types.iterator().next();
        int key = Skim.key(first, name, descriptor);
        int bucket = key & (bucketEnds.length - 1);
        List<Skim> users = new ArrayList<>();
        int last = -1;
        for (int entry = bucket == 0 ? 0 : bucketEnds[bucket - 1]; entry < bucketEnds[bucket]; entry++) {
            if (keys[entry] == key
                    && skimOf[entry] != last
                    && (types.contains(owners[entry]) || (orBelow && hierarchy.isSubtype(owners[entry], first)))) {
                last = skimOf[entry];
                users.add(skims.get(last));
            }
        }
        return users;
    }

    /** The methods that may use a field. */
    public List<MethodInfo> methodsUsing(FieldInfo field) {
        return users(
                classesUsing(Set.of(field.owner.name), !field.isPrivate(), field.name, field.descriptor),
                field.name,
                field.descriptor);
    }

    /** The methods that may call such a method on one of these types. */
    public List<MethodInfo> methodsCalling(Set<String> types, String name, String descriptor) {
        return users(classesUsing(types, false, name, descriptor), name, descriptor);
    }

    private static List<MethodInfo> users(List<Skim> classes, String name, String descriptor) {
        List<MethodInfo> users = new ArrayList<>();
        for (Skim skim : classes) {
            users.addAll(skim.type.methodsUsing(name, descriptor));
        }
        return users;
    }
}
