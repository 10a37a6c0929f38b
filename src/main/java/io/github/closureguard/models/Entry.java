package io.github.closureguard.models;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement about types or methods.
 *
 * @param types the types or annotations that it lists
 * @param operands for a sink or a local callback, the words that choose among the parameters, with types resolved
 */
public record Entry(
        String file,
        int line,
        Engine engine,
        Keyword keyword,
        List<MethodPattern> methods,
        List<String> types,
        List<String> operands,
        @Nullable Sink sink,
        @Nullable Effect effect,
        @Nullable OptionRole optionRole,
        List<String> ifClass,
        List<String> unlessClass) {

    public static final String FUNCTIONS = "functions";
    public static final String THIS = "this";
    public static final String RESULT = "result";
    static final String ARGUMENT = "arg";

    /** An operand such as {@code arg0.element} is a position, and after this mark a step from there. */
    static final char STEP = '#';
}
