package io.github.closureguard.api;

/** A request, or a file that it names, cannot be used. The message names the file and the cause, for the user. */
public final class InvalidInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public InvalidInputException(String message) {
        super(message);
    }

    public InvalidInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
