package io.github.closureguard.scale;

import io.github.closureguard.testing.Toolchain;

/** The families in one language, as templates for {@link Program#expand}. */
interface Language {
    String extension();

    Toolchain toolchain();

    /** A class {@code Main} in the package {@code JOB}, whose static {@code run()} ships closures. */
    String job(Family family);

    /** A class {@code Wire} in the package {@code LIB}, which has a second class write to a stream. */
    String dependency(Family family);
}
