package io.github.closureguard.generated;

import io.github.closureguard.api.Rule;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.IntSupplier;

/** Really serializes a generated program's closure, reads it back and runs the copy. */
final class Trip {
    private final ClassLoader loader;
    private final Set<Rule> faults = EnumSet.noneOf(Rule.class);

    private Trip(ClassLoader loader) {
        this.loader = loader;
    }

    /** The rules whose errors the trip bears out. */
    static Set<Rule> faultsOf(Class<?> program) throws ReflectiveOperationException, IOException {
        Trip trip = new Trip(program.getClassLoader());
        trip.make(program);
        return trip.faults;
    }

    private void make(Class<?> program) throws ReflectiveOperationException, IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            int before = (int) program.getMethod("ship", OutputStream.class).invoke(null, bytes);
            if (readBack(bytes).getAsInt() < before) {
                faults.add(Rule.LOST_STATE);
            }
        } catch (InvocationTargetException e) {
            if (!(e.getCause() instanceof NotSerializableException)) {
                throw e;
            }
            faults.add(Rule.NON_SERIALIZABLE_CAPTURE);
        } catch (InvalidClassException e) {
            faults.add(Rule.NOT_DESERIALIZABLE);
        }
    }

    private IntSupplier readBack(ByteArrayOutputStream bytes) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new Arrivals(bytes.toByteArray())) {
            return (IntSupplier) in.readObject();
        }
    }

    private final class Arrivals extends ObjectInputStream {
        Arrivals(byte[] bytes) throws IOException {
            super(new ByteArrayInputStream(bytes));
            enableResolveObject(true);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws ClassNotFoundException {
            return Class.forName(description.getName(), false, loader);
        }

        @Override
        protected Object resolveObject(Object arrived) {
            if (arrived.getClass().getSimpleName().startsWith("Owner")) {
                faults.add(Rule.WHOLE_INSTANCE_CAPTURE);
            }
            return arrived;
        }
    }
}
