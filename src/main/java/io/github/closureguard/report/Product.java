package io.github.closureguard.report;

import java.util.Objects;

/** What the product says about itself. */
public final class Product {
    private Product() {}

    /** The version in the jar's manifest. */
    public static String version() {
        return Objects.requireNonNullElse(Product.class.getPackage().getImplementationVersion(), "unpackaged");
    }
}
