package io.github.closureguard.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.testing.Sources;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The recipes as the manual prints them. */
final class Manual {
    private Manual() {}

    /** The one block of code on the page that holds this text. */
    static String block(String page, String text) {
        List<String> blocks = Pattern.compile("(?ms)^```\\w*\\n(.*?)^```$")
                .matcher(Sources.read(Path.of("docs", page)))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(text))
                .toList();
        assertThat(blocks).as("blocks of %s with %s", page, text).hasSize(1);
        return blocks.getFirst();
    }
}
