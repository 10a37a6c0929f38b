package io.github.closureguard.classes;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Answers "who uses this member?" for a set of skimmed classes. */
public final class ReferenceIndex {
    private final List<Skim> skims;
    // A chained hash table in flat arrays: a large input has a million entries.
    private int[] heads = {};
    private int[] next = {};
    private int[] keys = {};
    private int[] skimOf = {};

    public ReferenceIndex(List<Skim> skims) {
        this.skims = skims;
    }

    private synchronized void build() {
        if (heads.length > 0) {
            return;
        }
        int size = 1;
        for (Skim skim : skims) {
            size += skim.keys.length;
        }
        heads = new int[Integer.highestOneBit(size)];
        next = new int[size];
        keys = new int[size];
        skimOf = new int[size];
        int entry = 1;
        for (int index = skims.size() - 1; index >= 0; index--) {
            for (int key : skims.get(index).keys) {
                int bucket = key & (heads.length - 1);
                keys[entry] = key;
                skimOf[entry] = index;
                next[entry] = heads[bucket];
                heads[bucket] = entry++;
            }
            skims.get(index).keys = new int[0];
        }
    }

    /** The classes that may use a member of this name and descriptor. The owner matters only for constructors. */
    public List<Skim> classesUsing(String owner, String name, String descriptor) {
        build();
        int key = Skim.key(owner, name, descriptor.getBytes(StandardCharsets.UTF_8).length);
        List<Skim> users = new ArrayList<>();
        int last = -1;
        for (int entry = heads[key & (heads.length - 1)]; entry != 0; entry = next[entry]) {
            if (keys[entry] == key && skimOf[entry] != last) {
                last = skimOf[entry];
                users.add(skims.get(last));
            }
        }
        return users;
    }

    /** The methods that use a field of this name and descriptor, whatever class they name as its owner. */
    public List<MethodInfo> methodsUsing(FieldInfo field) {
        List<MethodInfo> users = new ArrayList<>();
        for (Skim skim : classesUsing(field.owner.name, field.name, field.descriptor)) {
            users.addAll(skim.type.methodsUsing(field.name, field.descriptor));
        }
        return users;
    }

    /** The methods that may call such a method on one of these types. */
    public List<MethodInfo> methodsCalling(Set<String> owners, String name, String descriptor) {
        List<MethodInfo> callers = new ArrayList<>();
        for (Skim skim : classesUsing(owners.iterator().next(), name, descriptor)) {
            if (!Collections.disjoint(owners, skim.calledClasses)) {
                callers.addAll(skim.type.methodsUsing(name, descriptor));
            }
        }
        return callers;
    }
}
