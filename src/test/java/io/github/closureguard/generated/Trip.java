package io.github.closureguard.generated;

import io.github.closureguard.api.Rule;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.IntSupplier;

/** Really serializes a generated program's closure, reads it back and runs the copy. */
final class Trip {
    private final Class<?> program;
    private final Set<Rule> faults = EnumSet.noneOf(Rule.class);
    private final Set<Class<?>> culprits = new LinkedHashSet<>();

    Trip(Class<?> program) throws ReflectiveOperationException, IOException {
        this.program = program;
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            int before = ship(new ObjectOutputStream(bytes));
            if (readBack(bytes).getAsInt() < before) {
                faults.add(Rule.LOST_STATE);
            }
        } catch (NotSerializableException _) {
            faults.add(Rule.NON_SERIALIZABLE_CAPTURE);
            ship(new CulpritCollector());
        } catch (InvalidClassException e) {
            faults.add(Rule.NOT_DESERIALIZABLE);
        }
    }

    /** The rules whose errors the trip bears out. */
    Set<Rule> faults() {
        return faults;
    }

    /** The class of every object that the stream meets and cannot write. */
    Set<Class<?>> culprits() {
        return culprits;
    }

    private int ship(ObjectOutputStream stream) throws ReflectiveOperationException, IOException {
        try (stream) {
            return (int) program.getMethod("ship", ObjectOutputStream.class).invoke(null, stream);
        } catch (InvocationTargetException e) {
            Throwable thrown = e.getCause() instanceof UncheckedIOException wrapper ? wrapper.getCause() : e.getCause();
            if (thrown instanceof NotSerializableException refusal) {
                throw refusal;
            }
            throw e;
        }
    }

    private IntSupplier readBack(ByteArrayOutputStream bytes) throws IOException, ClassNotFoundException {
        try (ObjectInputStream in = new Arrivals(bytes.toByteArray())) {
            return (IntSupplier) in.readObject();
        }
    }

    /** Writes null for a culprit, where a plain stream would stop at the first. */
    private final class CulpritCollector extends ObjectOutputStream {
        CulpritCollector() throws IOException {
            super(OutputStream.nullOutputStream());
            enableReplaceObject(true);
        }

        @Override
        protected Object replaceObject(Object met) {
            if (met instanceof Serializable) {
                return met;
            }
            culprits.add(met.getClass());
            return null;
        }
    }

    private final class Arrivals extends ObjectInputStream {
        Arrivals(byte[] bytes) throws IOException {
            super(new ByteArrayInputStream(bytes));
            enableResolveObject(true);
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws ClassNotFoundException {
            return Class.forName(description.getName(), false, program.getClassLoader());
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
