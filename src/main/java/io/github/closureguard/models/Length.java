package io.github.closureguard.models;

import java.util.ArrayList;
import java.util.List;

/**
 * How many elements a library method's result has, or how many the method adds to its receiver.
 *
 * @param terms they add up
 * @param inner the length of each element, where the result is an array of arrays; else empty
 */
public record Length(List<Term> terms, Elements elements, List<Term> inner) {
    /** What a method returns that reads data: no class file shows how much that is. */
    static final Length OF_DATA = new Length(List.of(new Term(Kind.DATA, 0, 0)), Elements.OTHER, List.of());

    /** Whether there is no element, whatever the operands are. */
    public boolean isZero() {
        return terms.stream().allMatch(term -> term.kind() == Kind.NUMBER && term.first() == 0);
    }

    /** How the elements relate to those that the terms count. */
    public enum Elements {
        SAME,
        /** There is one for each, but it is another object. */
        OTHER,
        /** There may be fewer. */
        SOME
    }

    public enum Kind {
        /** The number {@code first}. */
        NUMBER,
        /** The length of the operand at {@code first}, or its value if it is a number. */
        OPERAND,
        /** The number of arguments, divided by {@code first}. */
        ARGUMENTS,
        /** The integers from the operand at {@code first} up to that at {@code second}. */
        UNTIL,
        /** The same, with the last included. */
        THROUGH,
        DATA
    }

    /** Operands are given by their parameter's position, or as {@link Source#RECEIVER}. */
    public record Term(Kind kind, int first, int second) {}

    static Length read(Statement words) {
        List<Term> terms = terms(words, words.next("a length"));
        Elements elements = Elements.SAME;
        for (String word : words.option("elements")) {
            elements = words.choice("elements", word, Elements.values());
        }
        List<Term> inner = new ArrayList<>();
        for (String word : words.option("inner")) {
            inner.addAll(terms(words, word));
        }
        return new Length(terms, elements, inner);
    }

    private static List<Term> terms(Statement words, String sum) {
        List<Term> terms = new ArrayList<>();
        for (String item : words.list(sum)) {
            int dots = item.indexOf("..");
            if (dots >= 0) {
                boolean until = item.startsWith("<", dots + 2);
                terms.add(new Term(
                        until ? Kind.UNTIL : Kind.THROUGH,
                        operand(words, item.substring(0, dots)),
                        operand(words, item.substring(dots + (until ? 3 : 2)))));
            } else if (item.equals("args") || item.equals("pairs")) {
                terms.add(new Term(Kind.ARGUMENTS, item.equals("args") ? 1 : 2, 0));
            } else if (Character.isDigit(item.charAt(0))) {
                terms.add(new Term(Kind.NUMBER, words.number(item), 0));
            } else {
                terms.add(new Term(Kind.OPERAND, operand(words, item), 0));
            }
        }
        return terms;
    }

    private static int operand(Statement words, String word) {
        if (word.equals(Entry.THIS)) {
            return Source.RECEIVER;
        } else if (!word.startsWith(Entry.ARGUMENT)) {
            throw words.mistake("'" + word + "' must be this, or arg and a number");
        }
        return words.number(word.substring(Entry.ARGUMENT.length()));
    }
}
