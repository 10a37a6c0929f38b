package io.github.closureguard.pointsto;

/** Keeps each question finite. Once its steps are spent, what is not known yet stays unknown, and that is reported. */
public final class Budget {
    private static final int QUESTION = 5_000;
    /** For following the worker code of one shipment, besides an allowance for each object. */
    public static final int WORKER_CODE = 20_000;

    static final int MAX_CALL_DEPTH = 1_000;
    /** Questions about one tangle of objects fail alike, so after the first the rest get a short try. */
    private static final int AFTER_FAILURE = 100;

    private int left;
    private long spent;
    private boolean exceeded;

    /** Starts the next question about one field, capture or chain. */
    public void nextQuestion() {
        left = exceeded ? AFTER_FAILURE : QUESTION;
    }

    /** Starts a larger piece of work. */
    public void allow(int steps) {
        left = steps;
    }

    /** Takes one step, if there is one left. */
    public boolean spend() {
        if (left == 0) {
            exceeded = true;
            return false;
        }
        left--;
        spent++;
        return true;
    }

    /** Whether the current question has used up its steps. */
    public boolean isEmpty() {
        return left == 0;
    }

    /** The steps of all questions so far. */
    public long spent() {
        return spent;
    }

    /** Records that another limit cut the analysis short. */
    public void exceed() {
        exceeded = true;
    }

    public boolean isExceeded() {
        return exceeded;
    }

    /** Tells whether a limit was hit since the last call, and gives the next closure a fresh start. */
    public boolean takeExceeded() {
        boolean was = exceeded;
        exceeded = false;
        return was;
    }
}
