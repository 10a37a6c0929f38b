package io.github.closureguard.api;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What to check, and how. Immutable. Each setting is described on its {@link Builder} method. */
public final class Request {
    /** 64 KiB. */
    public static final int DEFAULT_MAX_UNREAD_BYTES = 65_536;

    /** Which closures a result describes. Findings are the same in every case. */
    public enum Closures {
        NONE,
        SHIPPED,
        ALL
    }

    private final String module;
    private final List<Path> inputs;
    private final List<Path> classpath;
    private final List<Path> sourceRoots;
    private final Charset sourceEncoding;
    private final @Nullable Path repositoryRoot;
    private final List<Path> models;
    private final @Nullable Path javaHome;
    private final int release;
    private final boolean checkAll;
    private final long maxUnreadBytes;
    private final SparkSerializer sparkSerializer;
    private final int threads;
    private final Progress progress;
    private final Closures closures;
    private final @Nullable String closurePattern;
    private final List<String> includes;
    private final List<String> excludes;
    private final Map<String, String> severities;
    private final List<Allowance> allowances;
    private final @Nullable Path baseline;
    private final boolean failOnError;
    private final boolean failOnWarning;
    private final boolean failOnStaleBaseline;
    private final boolean failOnMissingClass;
    private final boolean failOnMissingEngine;
    private final boolean requireClasses;

    private Request(Builder builder) {
        module = builder.module;
        inputs = builder.inputs;
        classpath = builder.classpath;
        sourceRoots = builder.sourceRoots;
        sourceEncoding = builder.sourceEncoding;
        repositoryRoot = builder.repositoryRoot;
        models = builder.models;
        javaHome = builder.javaHome;
        release = builder.release;
        checkAll = builder.checkAll;
        maxUnreadBytes = builder.maxUnreadBytes;
        sparkSerializer = builder.sparkSerializer;
        threads = builder.threads;
        progress = builder.progress;
        closures = builder.closures;
        closurePattern = builder.closurePattern;
        includes = builder.includes;
        excludes = builder.excludes;
        severities = builder.severities;
        allowances = builder.allowances;
        baseline = builder.baseline;
        failOnError = builder.failOnError;
        failOnWarning = builder.failOnWarning;
        failOnStaleBaseline = builder.failOnStaleBaseline;
        failOnMissingClass = builder.failOnMissingClass;
        failOnMissingEngine = builder.failOnMissingEngine;
        requireClasses = builder.requireClasses;
    }

    public static Builder builder() {
        return new Builder();
    }

    public String module() {
        return module;
    }

    public List<Path> inputs() {
        return inputs;
    }

    public List<Path> classpath() {
        return classpath;
    }

    public List<Path> sourceRoots() {
        return sourceRoots;
    }

    public Charset sourceEncoding() {
        return sourceEncoding;
    }

    public @Nullable Path repositoryRoot() {
        return repositoryRoot;
    }

    public List<Path> models() {
        return models;
    }

    public @Nullable Path javaHome() {
        return javaHome;
    }

    public int release() {
        return release;
    }

    public boolean checkAll() {
        return checkAll;
    }

    public long maxUnreadBytes() {
        return maxUnreadBytes;
    }

    public SparkSerializer sparkSerializer() {
        return sparkSerializer;
    }

    public int threads() {
        return threads;
    }

    public Progress progress() {
        return progress;
    }

    public Closures closures() {
        return closures;
    }

    public @Nullable String closurePattern() {
        return closurePattern;
    }

    public List<String> includes() {
        return includes;
    }

    public List<String> excludes() {
        return excludes;
    }

    public Map<String, String> severities() {
        return severities;
    }

    public List<Allowance> allowances() {
        return allowances;
    }

    public @Nullable Path baseline() {
        return baseline;
    }

    public boolean failOnError() {
        return failOnError;
    }

    public boolean failOnWarning() {
        return failOnWarning;
    }

    public boolean failOnStaleBaseline() {
        return failOnStaleBaseline;
    }

    public boolean failOnMissingClass() {
        return failOnMissingClass;
    }

    public boolean failOnMissingEngine() {
        return failOnMissingEngine;
    }

    public boolean requireClasses() {
        return requireClasses;
    }

    /** Collects the settings. A later call of a method replaces what an earlier one set. */
    public static final class Builder {
        private String module = "";
        private List<Path> inputs = List.of();
        private List<Path> classpath = List.of();
        private List<Path> sourceRoots = List.of();
        private Charset sourceEncoding = StandardCharsets.UTF_8;
        private @Nullable Path repositoryRoot;
        private List<Path> models = List.of();
        private @Nullable Path javaHome;
        private int release = Runtime.version().feature();
        private boolean checkAll;
        private long maxUnreadBytes = DEFAULT_MAX_UNREAD_BYTES;
        private SparkSerializer sparkSerializer = SparkSerializer.UNKNOWN;
        private int threads = Runtime.getRuntime().availableProcessors();
        private Progress progress = (stage, done, total) -> {};
        private Closures closures = Closures.NONE;
        private @Nullable String closurePattern;
        private List<String> includes = List.of();
        private List<String> excludes = List.of();
        private Map<String, String> severities = Map.of();
        private List<Allowance> allowances = List.of();
        private @Nullable Path baseline;
        private boolean failOnError = true;
        private boolean failOnWarning;
        private boolean failOnStaleBaseline;
        private boolean failOnMissingClass;
        private boolean failOnMissingEngine = true;
        private boolean requireClasses = true;

        private Builder() {}

        /** The name under which reports show this result, and keep it apart from those of other modules. */
        public Builder module(String module) {
            this.module = module;
            return this;
        }

        /** The folders, jars and class files to check. At least one is needed. */
        public Builder inputs(List<Path> inputs) {
            this.inputs = List.copyOf(inputs);
            return this;
        }

        /** The folders and jars that the inputs depend on. An entry that does not exist is named as a problem. */
        public Builder classpath(List<Path> classpath) {
            this.classpath = List.copyOf(classpath);
            return this;
        }

        /** The folders in which to look for source files. Those that do not exist are skipped. */
        public Builder sourceRoots(List<Path> sourceRoots) {
            this.sourceRoots = List.copyOf(sourceRoots);
            return this;
        }

        /** The encoding in which source files are edited. By default UTF-8. */
        public Builder sourceEncoding(Charset sourceEncoding) {
            this.sourceEncoding = sourceEncoding;
            return this;
        }

        /**
         * What paths in SARIF and GitLab reports are relative to. By default the Git work tree around the source file, or else the
         * working directory.
         */
        public Builder repositoryRoot(@Nullable Path repositoryRoot) {
            this.repositoryRoot = repositoryRoot;
            return this;
        }

        /** Model files, read after the shipped ones. */
        public Builder models(List<Path> models) {
            this.models = List.copyOf(models);
            return this;
        }

        /** The JDK that the checked code runs on. By default the running one. */
        public Builder javaHome(@Nullable Path javaHome) {
            this.javaHome = javaHome;
            return this;
        }

        /** The Java version that picks the entries of multi-release jars. By default the running one. */
        public Builder release(int release) {
            this.release = release;
            return this;
        }

        /**
         * The bytes from which the unread fields of a captured instance are an error. With 0, every unread field is.
         *
         * @throws InvalidInputException if it is negative
         */
        public Builder maxUnreadBytes(long maxUnreadBytes) {
            if (maxUnreadBytes < 0) {
                throw new InvalidInputException("maxUnreadBytes must be 0 or more, but is " + maxUnreadBytes);
            }
            this.maxUnreadBytes = maxUnreadBytes;
            return this;
        }

        /** The serializer for Spark's data, if that is set outside the checked code. */
        public Builder sparkSerializer(SparkSerializer sparkSerializer) {
            this.sparkSerializer = sparkSerializer;
            return this;
        }

        /** Whether to treat every serializable closure as shipped. */
        public Builder checkAll(boolean checkAll) {
            this.checkAll = checkAll;
            return this;
        }

        /** How many threads to use. By default one for each processor. */
        public Builder threads(int threads) {
            this.threads = threads;
            return this;
        }

        /** Who is told how far the analysis has come. */
        public Builder progress(Progress progress) {
            this.progress = progress;
            return this;
        }

        /** Which closures to describe in {@link Result#closures()}. By default none, which is quickest. */
        public Builder closures(Closures closures) {
            this.closures = closures;
            return this;
        }

        /**
         * Narrows closures and findings to a class, a method or a line: {@code Pricing}, {@code
         * shop.Pricing#discounted}, {@code Pricing.scala:42}.
         */
        public Builder closurePattern(@Nullable String closurePattern) {
            this.closurePattern = closurePattern;
            return this;
        }

        /** Ant-style patterns over class files, which choose where findings are reported. By default everywhere. */
        public Builder includes(List<String> includes) {
            this.includes = List.copyOf(includes);
            return this;
        }

        /** Ant-style patterns over class files in which no findings are reported. */
        public Builder excludes(List<String> excludes) {
            this.excludes = List.copyOf(excludes);
            return this;
        }

        /** From a rule's id to {@code error}, {@code warning}, {@code note} or {@code off}. */
        public Builder severities(Map<String, String> severities) {
            this.severities = Collections.unmodifiableMap(new TreeMap<>(severities));
            return this;
        }

        /** The allowed captures. */
        public Builder allowances(List<Allowance> allowances) {
            this.allowances = List.copyOf(allowances);
            return this;
        }

        /** The baseline file. A check needs it to exist. */
        public Builder baseline(@Nullable Path baseline) {
            this.baseline = baseline;
            return this;
        }

        /** Whether an error fails the check. By default it does. */
        public Builder failOnError(boolean failOnError) {
            this.failOnError = failOnError;
            return this;
        }

        /** Whether a warning, or anything worse, fails the check. A closure past its budget is a warning. */
        public Builder failOnWarning(boolean failOnWarning) {
            this.failOnWarning = failOnWarning;
            return this;
        }

        /** Whether a baseline entry that no longer occurs fails the check. */
        public Builder failOnStaleBaseline(boolean failOnStaleBaseline) {
            this.failOnStaleBaseline = failOnStaleBaseline;
            return this;
        }

        /** Whether a class that is missing from the class path fails the check. */
        public Builder failOnMissingClass(boolean failOnMissingClass) {
            this.failOnMissingClass = failOnMissingClass;
            return this;
        }

        /**
         * Whether the outcome is {@code UNREADABLE_INPUT} when checked code hands something to an engine whose classes
         * are missing. By default it is; turn it off only to describe closures, and not to judge them.
         */
        public Builder failOnMissingEngine(boolean failOnMissingEngine) {
            this.failOnMissingEngine = failOnMissingEngine;
            return this;
        }

        /**
         * Whether inputs without a single class are a problem. By default they are; turn it off for a compiler's output
         * folder, which may hold only resources.
         */
        public Builder requireClasses(boolean requireClasses) {
            this.requireClasses = requireClasses;
            return this;
        }

        /**
         * Makes the request.
         *
         * @throws InvalidInputException if there is no input, or a number is out of range
         */
        public Request build() {
            if (inputs.isEmpty()) {
                throw new InvalidInputException("Nothing to check: name a folder of classes, a jar or a class file");
            }
            if (threads < 1) {
                throw new InvalidInputException("threads must be 1 or more, but is " + threads);
            }
            if (release < 1) {
                throw new InvalidInputException("release must be a Java version such as 17, but is " + release);
            }
            return new Request(this);
        }
    }
}
