package io.github.closureguard.oracle;

import io.github.closureguard.testing.Build;
import io.github.closureguard.testing.Engine;
import io.github.closureguard.testing.Jdk;
import io.github.closureguard.testing.Sources;
import io.github.closureguard.testing.Toolchain;
import java.util.List;

/**
 * Folders of fixtures, built by one compiler and run on one engine, in one JVM.
 *
 * @param name its words are the tags that a fixture's comments may name
 */
record Suite(String name, Toolchain toolchain, Engine engine, Jdk jdk, List<String> folders) {

    Suite(String name, Toolchain toolchain, Engine engine, String... folders) {
        this(name, toolchain, engine, Jdk.CURRENT, List.of(folders));
    }

    Suite runOn(Jdk other) {
        return new Suite(name, toolchain, engine, other, folders);
    }

    List<Fixture> fixtures() {
        return folders.stream()
                .flatMap(folder -> Sources.fixtures(folder).stream())
                .map(source -> Fixture.read(source, List.of(name.split(" "))))
                .filter(fixture -> !fixture.skipped())
                .toList();
    }

    Build build() {
        return Build.of(fixtures().stream().map(Fixture::source).toList(), toolchain, engine, jdk);
    }
}
