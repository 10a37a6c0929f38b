package io.github.closureguard.maven.link;

import org.jspecify.annotations.Nullable;

/** Fails the build. The message is for the user. */
public final class GoalFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean internal;

    /** A failure that lies in the user's code or configuration. */
    public GoalFailure(String message) {
        this(message, false, null);
    }

    private GoalFailure(String message, boolean internal, @Nullable Throwable cause) {
        super(message, cause);
        this.internal = internal;
    }

    /** A failure that lies in closureguard or its JVM. */
    public static GoalFailure internal(String message) {
        return new GoalFailure(message, true, null);
    }

    public static GoalFailure unexpected(Throwable thrown) {
        String advice = "";
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError) {
                advice = ". Raise -Xmx in MAVEN_OPTS, or in closureguard.jvmArgs if Maven runs on a Java before "
                        + Goals.REQUIRED_JAVA;
            }
        }
        return new GoalFailure("closureguard failed with " + thrown + advice, true, portable(thrown));
    }

    /** An older JVM may lack the exception's class, so only its text and its stack trace are kept. */
    private static Throwable portable(Throwable thrown) {
        Throwable cause = thrown.getCause();
        Throwable copy = new Throwable(thrown.toString(), cause == null ? null : portable(cause));
        copy.setStackTrace(thrown.getStackTrace());
        return copy;
    }

    public boolean isInternal() {
        return internal;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
