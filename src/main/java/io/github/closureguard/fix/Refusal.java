package io.github.closureguard.fix;

/** Why a finding's source is left alone, as a clause. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    final String reason;

    Refusal(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    static Refusal notFound(String what) {
        return new Refusal(what + " is not written in a form that can be edited");
    }
}
