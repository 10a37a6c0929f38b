package io.github.closureguard.generated;

import java.util.ArrayList;
import java.util.List;

/** Classes with fields, superclasses and serialization hooks. */
final class Holders {
    private final Draft draft;
    private final Values values;

    Holders(Draft draft, Values values) {
        this.draft = draft;
        this.values = values;
    }

    /** An object of a new class, whose fields get their values in different ways. */
    Value holder(int depth) {
        String name = draft.fresh("Holder");
        StringBuilder body = new StringBuilder();
        StringBuilder setUp = new StringBuilder();
        List<String> fields = new ArrayList<>();
        Value argument = values.any(depth);
        body.append(draft.field(argument.type(), "given", ";"));
        body.append("  %s(%s given) { this.given = given; }%n".formatted(name, argument.type()));
        fields.add("given");
        for (int i = draft.below(3); i > 0; i--) {
            String field = draft.fresh("field");
            Value value = values.any(depth);
            int way = draft.below(10);
            body.append(draft.field(value.type(), field, way < 5 ? " = " + value.code() + ";" : ";"));
            if (way == 0) {
                setUp.append(" made.%s = null;".formatted(field));
            } else if (way >= 5) {
                body.append("  void %s(%s value) { %s = value; }%n".formatted(field, value.type(), field));
                setUp.append(way < 9 ? " made.%s(%s);".formatted(field, value.code()) : "");
            }
            fields.add(field);
        }
        String hook = serializationHook(name, draft.pick(fields));
        draft.add("static class %s%s implements IntSupplier%s {%n%s  public int getAsInt() { return %s; }%n  %s%n}"
                .formatted(name, superclass(depth), marker(hook), body, draft.weighSome(fields), hook));
        // What writeReplace sends arrives as another class, which a field of this class could not take.
        String type = hook.contains("writeReplace") ? "Object" : draft.pick(name, name, "IntSupplier");
        return draft.factory(type, "var made = new %s(%s);%s return made;".formatted(name, argument.code(), setUp));
    }

    private String marker(String hook) {
        return hook.contains("writeExternal") ? ", Externalizable" : draft.chance(90) ? ", Serializable" : "";
    }

    private String superclass(int depth) {
        if (draft.chance(75)) {
            return "";
        }
        String name = draft.fresh("Base");
        Value value = values.any(depth);
        draft.add("static class %s%s { private %s inherited = %s; %s}"
                .formatted(
                        name,
                        draft.pick("", " implements Serializable"),
                        value.type(),
                        value.code(),
                        draft.chance(15) ? name + "(int... unused) {} " : ""));
        return " extends " + name;
    }

    private String serializationHook(String className, String field) {
        String writeObject = "void writeObject(ObjectOutputStream out) throws IOException ";
        String readObject =
                " private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException ";
        return switch (draft.below(16)) {
            case 0 -> "private " + writeObject + "{}" + readObject + "{}";
            case 1 -> "private " + writeObject + "{ out.defaultWriteObject(); }";
            case 2 -> "public " + writeObject + "{}";
            case 3 ->
                "private " + writeObject + "{ out.writeObject(" + field + "); }" + readObject + "{ in.readObject(); }";
            case 4 -> "Object writeReplace() { return \"form\"; }";
            case 5 -> "private Object writeReplace() { return new Box(" + field + "); }";
            case 6 -> "private static final ObjectStreamField[] serialPersistentFields = {};";
            case 7 ->
                (draft.chance(70) ? "public " + className + "() {} " : "")
                        + "public void writeExternal(ObjectOutput out) {} public void readExternal(ObjectInput in) {}";
            default -> "";
        };
    }
}
