package io.github.closureguard.maven.link;

import java.io.File;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a goal asks for one module: a request of the Java API, in types that Java 8 has. Null leaves the default. */
@SuppressWarnings("serial") // The collections are the serializable ones that are made here.
public final class Settings implements Serializable {
    private static final long serialVersionUID = 1L;

    public final File classes;
    public final List<File> classpath = new ArrayList<>();
    public final List<File> sourceRoots = new ArrayList<>();
    public final List<File> models = new ArrayList<>();
    public final List<String> includes = new ArrayList<>();
    public final List<String> excludes = new ArrayList<>();
    public final Map<String, String> severities = new TreeMap<>();
    public final List<AllowedCapture> allowedCaptures = new ArrayList<>();
    public @Nullable String encoding;
    public @Nullable File javaHome;
    public int release;
    public boolean checkAll;
    public @Nullable Long maxUnreadBytes;
    public @Nullable String sparkSerializer;
    public @Nullable File baseline;
    public @Nullable File repositoryRoot;
    public boolean failOnError;
    public boolean failOnWarning;
    public boolean failOnStaleBaseline;
    public boolean failOnMissingClass;

    public Settings(File classes) {
        this.classes = classes;
    }

    /** One {@code <allowedCapture>}. */
    public static final class AllowedCapture implements Serializable {
        private static final long serialVersionUID = 1L;

        /** The text of each element inside it, by name. */
        public final Map<String, String> parts;

        public final boolean inherited;

        public AllowedCapture(Map<String, String> parts, boolean inherited) {
            this.parts = new TreeMap<>(parts);
            this.inherited = inherited;
        }
    }
}
