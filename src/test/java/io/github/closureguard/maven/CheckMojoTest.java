package io.github.closureguard.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.mockito.Mockito.when;

import java.nio.file.Files;
import java.util.List;
import org.apache.maven.api.plugin.testing.InjectMojo;
import org.apache.maven.api.plugin.testing.MojoParameter;
import org.apache.maven.api.plugin.testing.MojoTest;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.Test;

@MojoTest
class CheckMojoTest extends ModuleFixture {
    private static final String AS_WARNING =
            "<severities><non-serializable-capture>warning</non-serializable-capture></severities>";
    private static final String ENTRY = POM + "<allowedCaptures><allowedCapture>";
    private static final String ENTRY_END = "</allowedCapture></allowedCaptures>" + END;
    private static final String HOW_TO_WRITE = "Write each entry as <allowedCapture>";

    @Test
    @InjectMojo(goal = "check")
    void anErrorIsLoggedWrittenAndFailsTheBuild(CheckMojo check) {
        failureOf(check).withMessage("The closure check failed with 1 error");

        assertThat(takeLog().errors()).containsExactly(PUSH);
        assertThat(basedir.resolve("target/closureguard/report.sarif"))
                .content()
                .contains("java.net.Socket");
    }

    @Test
    @InjectMojo(goal = "check")
    void aCleanModuleGetsOneLine(CheckMojo check) throws Exception {
        compile(FIXED);
        check.execute();

        assertThat(takeLog().text()).hasLineCount(1).contains("1 shipped, 0 errors");
    }

    @Test
    @InjectMojo(goal = "check")
    @MojoParameter(name = "failOnError", value = "false")
    void errorsNeedNotFailTheBuild(CheckMojo check) throws Exception {
        assertThat(logOf(check).errors()).containsExactly(PUSH);
    }

    @Test
    @InjectMojo(goal = "check", pom = POM + AS_WARNING + END)
    void aRuleCanBeMadeAWarning(CheckMojo check) throws Exception {
        assertThat(logOf(check).warnings()).containsExactly(PUSH);
    }

    @Test
    @InjectMojo(goal = "check", pom = POM + AS_WARNING + "<failOnWarning>true</failOnWarning>" + END)
    void warningsCanFailTheBuild(CheckMojo check) {
        failureOf(check).withMessageContaining("1 warning");
    }

    @Test
    @InjectMojo(goal = "check", pom = POM + "<severities><lost-sate>off</lost-sate></severities>" + END)
    void anUnknownRuleIsRefusedWithTheKnownOnes(CheckMojo check) {
        failureOf(check).withMessageContainingAll("lost-sate", "lost-state");
    }

    @Test
    @InjectMojo(goal = "check", pom = POM + "<severities><lost-state/></severities>" + END)
    void aBlankSeverityIsRefused(CheckMojo check) {
        failureOf(check).withMessageContaining("error, warning, note or off");
    }

    @Test
    @InjectMojo(goal = "check")
    @MojoParameter(name = "skip", value = "true")
    void skippingSaysSoAndWritesNothing(CheckMojo check) throws Exception {
        assertThat(logOf(check).text()).isEqualTo("[INFO] closureguard: skipped\n");
        assertThat(basedir.resolve("target/closureguard")).doesNotExist();
    }

    @Test
    @InjectMojo(goal = "check")
    void aModuleWithoutClassesPasses(CheckMojo check) throws Exception {
        check.execute();

        assertThat(takeLog().text()).isEqualTo("[INFO] closureguard: no classes to check\n");
    }

    @Test
    @InjectMojo(goal = "check", pom = POM + "<excludes><exclude/><exclude>**/shop/**</exclude></excludes>" + END)
    void excludedClassesGetNoFindings(CheckMojo check) throws Exception {
        assertThat(logOf(check).errors()).isEmpty();
    }

    @Test
    @InjectMojo(goal = "check", pom = POM + "<includes><include>bank/**</include></includes>" + END)
    void onlyIncludedClassesGetFindings(CheckMojo check) {
        compile(FAULTY.replace("shop", "bank").replace("// push", "// bank"));
        failureOf(check).withMessageContaining("1 error");

        assertThat(takeLog().errors()).containsExactly("bank non-serializable-capture");
    }

    @Test
    void checkAllTakesALocalClosureAsShipped(
            @InjectMojo(goal = "check") CheckMojo plain,
            @InjectMojo(goal = "check", pom = POM + "<checkAll>true</checkAll>" + END) CheckMojo all)
            throws Exception {
        compile(FAULTY.replace("out.writeObject(", "(").replace("); // push", ").run(); // push"));
        plain.execute();
        assertThat(takeLog().errors()).isEmpty();

        assertThatExceptionOfType(MojoFailureException.class).isThrownBy(all::execute);
        assertThat(takeLog().errors()).containsExactly(PUSH);
    }

    @Test
    @InjectMojo(goal = "check", pom = POM + "<models><model>${basedir}/grid.model</model></models>" + END)
    void aModelFileAddsASink(CheckMojo check) throws Exception {
        Files.writeString(basedir.resolve("grid.model"), "engine Grid\nsink shop.Grid#submit arg0\n");
        compile("package shop;\ninterface Grid { void submit(Runnable task); }", """
                package shop;

                class Job {
                    static void run(Grid grid) {
                        grid.submit(() -> System.gc()); // plain-lambda
                    }
                }
                """);

        assertThatExceptionOfType(MojoFailureException.class).isThrownBy(check::execute);
        assertThat(takeLog().errors()).containsExactly("plain-lambda non-serializable-capture");
    }

    @Test
    @InjectMojo(goal = "check", pom = POM + """
            <sourceRoots><sourceRoot>${basedir}/jobs</sourceRoot></sourceRoots>
            <repositoryRoot>${basedir}</repositoryRoot>
            <outputDirectory>${basedir}/reports</outputDirectory>
            """ + END)
    void sourcesAndReportsCanLieElsewhere(CheckMojo check) {
        compile("jobs", "target/classes", List.of(FAULTY));

        assertThatExceptionOfType(MojoFailureException.class).isThrownBy(check::execute);
        assertThat(takeLog().errors()).containsExactly(PUSH);
        assertThat(basedir.resolve("reports/report.sarif")).content().contains("\"jobs/shop/Sync.java\"");
    }

    @Test
    @InjectMojo(goal = "check")
    void findingsAreLoggedEvenIfTheReportCannotBeWritten(CheckMojo check) throws Exception {
        Files.createFile(Files.createDirectory(basedir.resolve("target")).resolve("closureguard"));
        failureOf(check).withMessageContaining("report.sarif cannot be written");

        assertThat(takeLog().errors()).containsExactly(PUSH);
    }

    @Test
    @InjectMojo(goal = "check")
    @MojoParameter(name = "failOnMissingClass", value = "true")
    void aMissingClassCanFailTheBuild(CheckMojo check) throws Exception {
        compile(FAULTY.replace("java.net.Socket", "Link"), "package shop;\nclass Link { void getPort() {} }");
        Files.delete(basedir.resolve("target/classes/shop/Link.class"));

        assertThatExceptionOfType(MojoFailureException.class)
                .isThrownBy(check::execute)
                .withMessage("The closure check failed with 1 missing class");
    }

    @Test
    @InjectMojo(goal = "check", pom = POM + "<jdkToolchain><version>99</version></jdkToolchain>" + END)
    void aToolchainThatIsNotThereIsRefused(CheckMojo check) {
        when(session.getRequest()).thenReturn(new DefaultMavenExecutionRequest());

        failureOf(check).withMessageContaining("No JDK in toolchains.xml matches <jdkToolchain> {version=99}");
    }

    @Test
    @InjectMojo(goal = "check")
    @MojoParameter(name = "release", value = "latest")
    void aReleaseThatIsNoNumberIsRefused(CheckMojo check) {
        failureOf(check).withMessageContainingAll("<release>", "latest");
    }

    @Test
    @InjectMojo(goal = "check", pom = ENTRY + "<in>\n shop.Sync#push </in><type>java.net.Socket</type>" + ENTRY_END)
    void anAllowedCaptureHidesItsFinding(CheckMojo check) throws Exception {
        assertThat(logOf(check).text()).hasLineCount(1).contains("0 errors, 0 warnings, 1 allowed");
    }

    @Test
    void aMalformedAllowedCaptureIsRefusedWithHowToWriteIt(
            @InjectMojo(goal = "check", pom = ENTRY + "shop.Sync" + ENTRY_END) CheckMojo bareText,
            @InjectMojo(goal = "check", pom = ENTRY + "<class>A</class>" + ENTRY_END) CheckMojo unknownPart,
            @InjectMojo(goal = "check", pom = ENTRY + "<in>A</in><in>B</in>" + ENTRY_END) CheckMojo repeatedPart,
            @InjectMojo(goal = "check", pom = ENTRY + "<in><name>A</name></in>" + ENTRY_END) CheckMojo nestedPart,
            @InjectMojo(goal = "check", pom = POM + "<allowedCaptures><in>A</in></allowedCaptures>" + END)
                    CheckMojo noEntry,
            @InjectMojo(goal = "check", pom = ENTRY + "<reason>All of it.</reason>" + ENTRY_END) CheckMojo everything) {
        failureOf(bareText).withMessageContainingAll("cannot hold the text \"shop.Sync\"", HOW_TO_WRITE);
        failureOf(unknownPart).withMessageContainingAll("cannot hold <class>", HOW_TO_WRITE);
        failureOf(repeatedPart).withMessageContainingAll("only one <in>", HOW_TO_WRITE);
        failureOf(nestedPart).withMessageContainingAll("<in> can hold only text", HOW_TO_WRITE);
        failureOf(noEntry).withMessageContainingAll("<allowedCaptures> cannot hold <in>", HOW_TO_WRITE);
        failureOf(everything).withMessageContaining("would allow everything");
    }

    @Test
    @InjectMojo(goal = "test-check")
    @MojoParameter(name = "testsNotCompiled", value = "true")
    void leftOverTestClassesAreNotCheckedWhenTestsAreNotCompiled(TestCheckMojo check) throws Exception {
        compile("src/test/java", "target/test-classes", List.of(FAULTY));
        check.execute();

        assertThat(takeLog().text()).isEqualTo("[INFO] closureguard: skipped\n");
    }

    @Test
    @InjectMojo(goal = "check")
    void aBoundCheckStandsAsideOnlyIfTheBuildMerelyCompilesForAnotherGoal(CheckMojo check) throws Exception {
        when(execution.getSource()).thenReturn(MojoExecution.Source.LIFECYCLE);

        when(session.getGoals()).thenReturn(List.of("clean", "compile", "closureguard:baseline"));
        assertThat(logOf(check).text()).isEqualTo("[INFO] closureguard: skipped\n");

        when(session.getGoals()).thenReturn(List.of("compile", "closureguard:report", "deploy"));
        failureOf(check).withMessageContaining("1 error");

        when(session.getGoals()).thenReturn(List.of("compile"));
        failureOf(check).withMessageContaining("1 error");
    }

    @Test
    void onlyAGoalThatDealsWithTheFindingsReplacesTheBoundCheckAndNeverBeforePublishing() {
        assertThat(List.of("clean package closureguard:aggregate", "verify io.github:closureguard-maven-plugin:1:fix"))
                .allMatch(CheckMojoTest::endsInAVerdict);
        assertThat(List.of(
                        "verify",
                        "package closureguard:report",
                        "install closureguard:aggregate",
                        "package deploy:deploy closureguard:aggregate",
                        "closureguard:aggregate package"))
                .noneMatch(CheckMojoTest::endsInAVerdict);
    }

    private static boolean endsInAVerdict(String commandLine) {
        return new TypedTasks(List.of(commandLine.split(" "))).endInAVerdict();
    }

    @Test
    @InjectMojo(goal = "check")
    void aTypedGoalIsNotFooledByAFolderThatHoldsOnlyResources(CheckMojo check) throws Exception {
        when(execution.getSource()).thenReturn(MojoExecution.Source.CLI);
        compile(FAULTY);
        Files.move(basedir.resolve("target/classes/shop/Sync.class"), basedir.resolve("target/classes/LICENSE"));

        assertThatExceptionOfType(MojoFailureException.class)
                .isThrownBy(check::execute)
                .withMessageContaining("Compile first");
    }

    @Test
    @InjectMojo(goal = "check")
    @MojoParameter(name = "encoding", value = "latin-one")
    void anUnknownEncodingIsRefused(CheckMojo check) {
        failureOf(check).withMessageContainingAll("<encoding>", "latin-one");
    }

    @Test
    void theModulesOfABuildShareOneAnalyser() {
        assertThat(Reactor.of(session).goals(AnalysisJvm.MAVENS_OWN))
                .isSameAs(Reactor.of(session).goals(AnalysisJvm.MAVENS_OWN));
    }

    private BuildLog logOf(CheckMojo check) throws Exception {
        compile(FAULTY);
        check.execute();
        return takeLog();
    }

    private ThrowableAssertAlternative<MojoFailureException> failureOf(CheckMojo check) {
        compile(FAULTY);
        return assertThatExceptionOfType(MojoFailureException.class).isThrownBy(check::execute);
    }
}
