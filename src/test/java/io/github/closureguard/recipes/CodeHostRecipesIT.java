package io.github.closureguard.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.closureguard.maven.Build;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** As much of the manual's CI recipes as runs without their hosts. Needs the installed plugin, and actionlint. */
@Tag("wide")
class CodeHostRecipesIT {
    private static final String PAGE = "ide-and-ci.md";

    @TempDir
    Path folder;

    @Test
    void theWorkflowIsValid() throws Exception {
        Shop shop = Shop.in(folder);
        shop.write(".github/workflows/closureguard.yml", Manual.block(PAGE, "upload-sarif"));

        Build lint = Build.run(Build.command("actionlint", shop.root()));

        assertThat(lint.status()).as(lint.log().text()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"upload-sarif, report.sarif", "codequality, gl-code-quality-report.json"})
    void aJobThatFailsLeavesTheFilesThatItUploads(String mark, String report) throws Exception {
        String recipe = Manual.block(PAGE, mark);
        Shop shop = reactor();

        Build build = Build.maven(
                shop.root(), matches(recipe, "(?<=mvnw? -B ).*").getFirst().split(" ", -1));

        Shop.assertFails(build, Shop.BILLING_ERROR, Shop.BILLING_ERROR);
        List<String> uploads = matches(recipe, "target/[\\w/.-]+");
        assertThat(uploads)
                .allSatisfy(file -> assertThat(shop.root().resolve(file)).isNotEmptyFile());
        assertThat(uploads)
                .filteredOn(file -> file.endsWith(report))
                .isNotEmpty()
                .allSatisfy(file -> assertThat(shop.root().resolve(file))
                        .content()
                        .contains("\"billing/src/main/java/shop/Billing.java\"")
                        .contains("\"refunds/src/main/java/shop/Billing.java\""));
    }

    /** Two modules with the same fault. */
    private Shop reactor() throws IOException {
        Shop shop = Shop.in(folder);
        String root = "<groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>";
        shop.write("pom.xml", pom(root + """
                <packaging>pom</packaging>
                <modules><module>billing</module><module>refunds</module></modules>
                <build><plugins><plugin>
                  <groupId>io.github.closureguard</groupId>
                  <artifactId>closureguard-maven-plugin</artifactId>
                  <version>%s</version>
                  <executions><execution><goals><goal>check</goal></goals></execution></executions>
                </plugin></plugins></build>
                """.formatted(System.getProperty("plugin.version"))));
        for (String module : List.of("billing", "refunds")) {
            shop.write(
                    module + "/pom.xml", pom("<parent>" + root + "</parent><artifactId>" + module + "</artifactId>"));
            shop.java(module, Shop.FAULTY_CLIENT);
            shop.java(module, Shop.BILLING);
        }
        return shop;
    }

    private static String pom(String content) {
        return "<project><modelVersion>4.0.0</modelVersion>" + content + "</project>";
    }

    private static List<String> matches(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
