package io.github.closureguard.cli;

import io.github.closureguard.api.Request;

/** Every setting, with its name on the command line and its key in the configuration file, which is the plugin's. */
enum Option {
    CLASSPATH("--classpath", "classpath", Kind.CLASS_PATH, "CP", "Dependencies, as for java -cp. Quote dir/*."),
    SOURCE_ROOT("--source-root", "sourceRoots", Kind.PATHS, "DIR", "A folder in which to find source files."),
    ENCODING("--encoding", "encoding", Kind.TEXT, "NAME", "The encoding of the source files. Default: UTF-8."),
    DIFF("--diff", "", Kind.FLAG, "", "Prints a unified diff, and writes nothing."),
    CONFIG("--config", "", Kind.PATH, "FILE", "A JSON file with settings and allowed captures."),
    FORMAT("--format", "", Kind.TEXT, "FORMAT", "text, sarif, gitlab, html, dot or heaviest."),
    OUTPUT("--output", "", Kind.PATH, "FILE", "Writes to this file."),
    CLOSURE("--closure", "", Kind.TEXT, "PATTERN", "Only this class, Class#method or File.scala:42."),
    VERBOSE("--verbose", "", Kind.FLAG, "", "Also shows closures that stay local, and bytecode names."),
    BASELINE("--baseline", "baseline", Kind.PATH, "FILE", "The baseline. Default: " + Run.DEFAULT_BASELINE + "."),
    MODEL("--model", "models", Kind.PATHS, "FILE", "A model file that describes your own API."),
    INCLUDE("--include", "includes", Kind.TEXTS, "PATTERN", "Reports only in these class files: com/acme/**."),
    EXCLUDE("--exclude", "excludes", Kind.TEXTS, "PATTERN", "Reports nothing in these class files."),
    SEVERITY("--severity", "severities", Kind.PAIRS, "RULE=LEVEL", "Sets a rule to error, warning, note or off."),
    CHECK_ALL("--check-all", "checkAll", Kind.FLAG, "", "Treats every serializable closure as shipped."),
    MAX_UNREAD_BYTES(
            "--max-unread-bytes",
            "maxUnreadBytes",
            Kind.BYTES,
            "N",
            "Unread state that fails. Default: " + Request.DEFAULT_MAX_UNREAD_BYTES + "."),
    SPARK_SERIALIZER(
            "--spark-serializer", "sparkSerializer", Kind.TEXT, "NAME", "java or kryo: what writes Spark's data."),
    FAIL_ON_ERROR("--fail-on-error", "failOnError", Kind.FLAG, "", "The default. Add =false to pass despite errors."),
    FAIL_ON_WARNING("--fail-on-warning", "failOnWarning", Kind.FLAG, "", "Fails on warnings too."),
    FAIL_ON_STALE_BASELINE(
            "--fail-on-stale-baseline",
            "failOnStaleBaseline",
            Kind.FLAG,
            "",
            "Fails if a baseline entry no longer occurs."),
    FAIL_ON_MISSING_CLASS(
            "--fail-on-missing-class",
            "failOnMissingClass",
            Kind.FLAG,
            "",
            "Fails if a class is not on the class path."),
    JAVA_HOME("--java-home", "javaHome", Kind.PATH, "DIR", "The JDK that the code runs on. Default: this one."),
    RELEASE("--release", "release", Kind.NUMBER, "N", "The Java version for multi-release jars."),
    REPOSITORY_ROOT("--repository-root", "repositoryRoot", Kind.PATH, "DIR", "What paths in reports are relative to."),
    MODULE("--module", "module", Kind.TEXT, "NAME", "Tells this module's reports from those of others."),
    THREADS("--threads", "threads", Kind.NUMBER, "N", "Default: one for each processor."),
    SKIP("--skip", "skip", Kind.FLAG, "", "Does nothing, and passes.");

    enum Kind {
        FLAG,
        NUMBER,
        BYTES,
        TEXT,
        PATH,
        TEXTS,
        PATHS,
        CLASS_PATH,
        PAIRS
    }

    final String flag;
    /** Empty for an option that is about one run, and has no place in the file. */
    final String key;

    final Kind kind;
    final String label;
    final String description;

    Option(String flag, String key, Kind kind, String label, String description) {
        this.flag = flag;
        this.key = key;
        this.kind = kind;
        this.label = label;
        this.description = description;
    }

    boolean isRepeatable() {
        return kind == Kind.TEXTS || kind == Kind.PATHS || kind == Kind.CLASS_PATH || kind == Kind.PAIRS;
    }

    boolean belongsTo(Command command) {
        if (this == FORMAT || this == OUTPUT || this == VERBOSE) {
            return command != Command.BASELINE && command != Command.FIX;
        }
        if (this == CLOSURE || this == DIFF) {
            return this == DIFF ? command == Command.FIX : command != Command.BASELINE;
        }
        return !flag.startsWith("--fail-on") || command == Command.CHECK;
    }
}
