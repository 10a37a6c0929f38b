package io.github.closureguard.flow;

/** Keeps the analysis of one hand-off finite. Once it is spent, every further answer is "unknown". */
public final class Budget {
    static final int MAX_CALL_DEPTH = 400;
    private static final int STEPS = 50_000;
    private static final int MAX_NESTED_QUESTIONS = 6_000;

    private int steps;
    private int nested;
    private boolean exceeded;

    /** Starts the count for the next hand-off. */
    public void renew() {
        steps = 0;
    }

    /** Takes one step, if there is one left. */
    public boolean spend() {
        boolean left = steps < STEPS && nested < MAX_NESTED_QUESTIONS;
        steps += left ? 1 : 0;
        exceeded |= !left;
        return left;
    }

    void enter() {
        nested++;
    }

    void leave() {
        nested--;
    }

    /** Records that another limit cut the analysis short. */
    public void exceed() {
        exceeded = true;
    }

    public boolean isExceeded() {
        return exceeded;
    }
}
