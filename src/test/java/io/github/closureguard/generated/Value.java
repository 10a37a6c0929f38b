package io.github.closureguard.generated;

/** An expression that is valid in any static context of the program. */
record Value(String type, String code) {

    static Value object(String code) {
        return new Value("Object", code);
    }

    /** The code, cast so that its type takes no part in overloading or inference. */
    String asObject() {
        return "(Object) " + code;
    }
}
