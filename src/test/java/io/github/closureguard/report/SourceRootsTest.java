package io.github.closureguard.report;

import static io.github.closureguard.Findings.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.api.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceRootsTest {
    private static final Location JOB = at("com.shop.Job", "run", 1);

    @TempDir
    Path folder;

    @Test
    void aFileIsFoundInItsPackageFolderUnderAnyRoot() throws IOException {
        Path file = save("com/shop/Job.scala", "");

        assertThat(roots().find(JOB)).contains(file);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "package com.shop\n",
                "\ufeffpackage com.shop;\r\n",
                "package com\npackage shop\n",
                "package com { package shop {",
                "// licence\npackage com.`shop`",
                "package com\npackage object shop {}",
                "package com.shop:\n  object Job"
            })
    void aFileInAnotherFolderIsFoundByItsPackageClause(String text) throws IOException {
        save("a/Job.scala", "package com.other\nobject Job");
        Path file = save("b/Job.scala", text);

        assertThat(roots().find(JOB)).contains(file);
    }

    @Test
    void aNamesakeInAnotherPackageIsNotTaken() throws IOException {
        save("Job.scala", "package com.shopping\nobject Job");

        assertThat(roots().find(JOB)).isEmpty();
        assertThat(roots().find(at("org.lib.Job", "run", 1))).isEmpty();
    }

    @Test
    void ofTwoInOnePackageTheOneWithTheClassIsTaken() throws IOException {
        save("a/Job.scala", "package com.shop\nobject JobHelper");
        Path file = save("b/Job.scala", "package com.shop\nobject Job");

        assertThat(roots().find(JOB)).contains(file);
    }

    @Test
    void aSourceNameCannotLeadOutOfTheRoots() throws IOException {
        Path outside = Files.writeString(folder.resolve("notes.txt"), "");
        save("Job.scala", "");

        for (String name : List.of("../notes.txt", outside.toString(), "a\u0000b", "")) {
            assertThat(roots().find(new Location(name, 1, "Job", "run", "Job.class")))
                    .isEmpty();
        }
    }

    private SourceRoots roots() {
        return new SourceRoots(List.of(folder.resolve("absent"), folder.resolve("src")));
    }

    private Path save(String path, String text) throws IOException {
        Path file = folder.resolve("src").resolve(path);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
