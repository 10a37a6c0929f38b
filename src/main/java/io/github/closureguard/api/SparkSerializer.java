package io.github.closureguard.api;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What {@code spark.serializer} is where the checked code runs. It writes results, shuffles and broadcasts. */
public enum SparkSerializer {
    /** Kryo if checked code switches that on. Otherwise it may be either, which leaves a warning. */
    UNKNOWN,
    JAVA,
    KRYO;

    /**
     * Reads the setting as users write it: a word, or the class name that Spark takes. A blank one is not given.
     *
     * @throws InvalidInputException if it names neither serializer
     */
    public static SparkSerializer named(@Nullable String setting) {
        return switch (setting == null ? "" : setting.strip().toLowerCase(Locale.ROOT)) {
            case "" -> UNKNOWN;
            case "java", "org.apache.spark.serializer.javaserializer" -> JAVA;
            case "kryo", "org.apache.spark.serializer.kryoserializer" -> KRYO;
            default -> throw new InvalidInputException("sparkSerializer must be java or kryo, but is " + setting);
        };
    }
}
