package io.github.closureguard.maven;

import java.io.File;
import java.nio.file.Path;
import org.codehaus.plexus.util.cli.CommandLineException;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.codehaus.plexus.util.cli.CommandLineUtils.StringStreamConsumer;
import org.codehaus.plexus.util.cli.Commandline;

/** A finished run of a build tool. */
public record Build(int status, BuildLog log) {
    private static final int LIMIT_SECONDS = 600;

    /** Runs the Maven that runs this test, with its settings and its local repository. */
    public static Build maven(Path project, String... arguments) throws CommandLineException {
        Commandline command =
                command(Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(), project, arguments);
        command.addArguments(new String[] {"-B", "-Dmaven.repo.local=" + System.getProperty("localRepository")});
        String settings = System.getProperty("maven.settings");
        if (new File(settings).isFile()) {
            command.addArguments(new String[] {"--settings", settings});
        }
        if (Boolean.getBoolean("maven.offline")) {
            command.createArg().setValue("--offline");
        }
        return run(command);
    }

    public static Commandline command(String tool, Path project, String... arguments) {
        Commandline command = new Commandline();
        command.setExecutable(tool);
        command.setWorkingDirectory(project.toFile());
        command.addArguments(arguments);
        command.addEnvironment("JAVA_HOME", System.getProperty("java.home"));
        return command;
    }

    public static Build run(Commandline command) throws CommandLineException {
        StringStreamConsumer out = new StringStreamConsumer();
        StringStreamConsumer err = new StringStreamConsumer();
        int status = CommandLineUtils.executeCommandLine(command, out, err, LIMIT_SECONDS);
        return new Build(status, new BuildLog(out.getOutput() + err.getOutput()));
    }
}
