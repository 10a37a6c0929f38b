package io.github.closureguard;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackageOrderTest {
    private static final String FACADE = "io.github.closureguard";
    private static final String CLI = stage("cli");
    private static final String MAVEN = stage("maven");

    /** Each may use only those before it. The two front ends come last, side by side. */
    private static final List<String> ORDER = List.of(
            stage("api"),
            stage("classes"),
            stage("closures"),
            stage("models"),
            stage("ir"),
            stage("calls"),
            stage("pointsto"),
            stage("sinks"),
            stage("graph"),
            stage("cleaners"),
            stage("worker"),
            stage("weight"),
            stage("remedies"),
            stage("rules"),
            stage("analysis"),
            stage("policy"),
            stage("fix"),
            stage("report"),
            FACADE);

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(FACADE);

    @Test
    void everyPackageHasAPlaceInTheOrder() {
        classes().should().resideInAnyPackage(from(0)).check(PRODUCT);
    }

    @Test
    void noStageUsesALaterOne() {
        for (int i = 0; i < ORDER.size(); i++) {
            noClasses()
                    .that()
                    .resideInAPackage(ORDER.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(from(i + 1))
                    .check(PRODUCT);
        }
    }

    @Test
    void frontEndsReachTheAnalysisOnlyThroughTheFacade() {
        String[] analysis = ORDER.subList(ORDER.indexOf(stage("classes")), ORDER.indexOf(stage("policy")))
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideInAnyPackage(CLI, MAVEN)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(analysis)
                .check(PRODUCT);
    }

    @Test
    void onlyThePluginKnowsMaven() {
        noClasses()
                .that()
                .resideOutsideOfPackage(MAVEN)
                .should()
                .dependOnClassesThat(resideInAnyPackage(MAVEN, "org.apache.maven..", "org.sonatype..", "org.eclipse..")
                        .or(resideInAPackage("org.codehaus.plexus..")
                                .and(not(resideInAPackage("org.codehaus.plexus.util..")))))
                .check(PRODUCT);
    }

    @Test
    void whatLoadsOnJava8UsesNothingThatDoesNot() {
        String[] forJava8 = {FACADE + ".maven", FACADE + ".maven.link"};

        noClasses()
                .that()
                .resideInAnyPackage(forJava8)
                .should()
                .dependOnClassesThat(resideInAPackage(FACADE + "..").and(not(resideInAnyPackage(forJava8))))
                .check(PRODUCT);
    }

    @Test
    void aForkedJvmNeedsNothingOfMaven() {
        noClasses()
                .that()
                .resideInAnyPackage(stage("maven.link"), stage("maven.work"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        FACADE + ".maven", "org.apache.maven..", "org.sonatype..", "org.eclipse..", "org.codehaus..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandLineKnowsPicocli() {
        noClasses()
                .that()
                .resideOutsideOfPackage(CLI)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(CLI, "picocli..")
                .check(PRODUCT);
    }

    private static String[] from(int index) {
        return Stream.concat(ORDER.stream().skip(index), Stream.of(CLI, MAVEN)).toArray(String[]::new);
    }

    private static String stage(String name) {
        return FACADE + "." + name + "..";
    }
}
