package io.github.closureguard.maven;

import io.github.closureguard.maven.link.GoalFailure;
import io.github.closureguard.maven.link.Settings.AllowedCapture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.maven.model.BuildBase;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Model;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.Profile;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.configuration.PlexusConfiguration;
import org.codehaus.plexus.configuration.xml.XmlPlexusConfiguration;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code <allowedCaptures>}. Maven hands over one merged list, so each entry is looked up in the POMs as they
 * were written, to learn whose it is.
 */
final class AllowedCaptures {
    private static final String ARTIFACT_ID = "closureguard-maven-plugin";
    private static final List<String> PARTS = Arrays.asList("in", "type", "rule", "reason");
    private static final String HOW_TO_WRITE = ". Write each entry as <allowedCapture><in>com.acme.Job#run</in>"
            + "<type>com.acme.Model</type><rule>whole-instance-capture</rule><reason>Why.</reason></allowedCapture>,"
            + " with at least one of in, type and rule";

    /** An entry in a POM. It is {@code own} if it was written for the classes that are being checked, and no others. */
    private static final class Written {
        final Map<String, String> parts;
        final boolean own;

        Written(Map<String, String> parts, boolean own) {
            this.parts = parts;
            this.own = own;
        }
    }

    private final List<Written> written = new ArrayList<>();

    private AllowedCaptures(MavenProject project, ClassSet classSet) {
        for (MavenProject pom = project; pom != null; pom = pom.getParent()) {
            boolean ownPom = pom.equals(project);
            for (Plugin plugin : declarations(pom.getOriginalModel())) {
                // What both check goals see is held to account by the one for main classes.
                collect(plugin, ownPom && classSet == ClassSet.MAIN);
                for (PluginExecution execution : plugin.getExecutions()) {
                    boolean checksMain = execution.getGoals().contains("check");
                    collect(execution, ownPom && (classSet == ClassSet.MAIN || !checksMain));
                }
            }
        }
    }

    static List<AllowedCapture> read(@Nullable PlexusConfiguration list, MavenProject project, ClassSet classSet) {
        if (list == null) {
            return new ArrayList<>();
        }
        refuseText(list);
        AllowedCaptures poms = new AllowedCaptures(project, classSet);
        List<AllowedCapture> allowances = new ArrayList<>();
        for (PlexusConfiguration entry : list.getChildren()) {
            refuseMalformed(entry);
            Map<String, String> parts = parts(entry);
            allowances.add(new AllowedCapture(parts, !poms.isOwn(parts)));
        }
        return allowances;
    }

    private boolean isOwn(Map<String, String> entry) {
        boolean found = false;
        boolean grown = false;
        for (Written candidate : written) {
            if (isPartOf(candidate.parts, entry)) {
                if (conditions(candidate.parts) < conditions(entry)) {
                    grown = true;
                } else if (candidate.own) {
                    return true;
                } else {
                    found = true;
                }
            }
        }
        if (grown && !found) {
            // Left to itself, Maven fills the gaps of a list's first entry from the inherited list's first, and so on.
            throw new GoalFailure("Maven has blended two allowed captures into " + entry
                    + ", which no POM says. Write <allowedCaptures combine.children=\"append\"> to add to the"
                    + " inherited entries, or <allowedCaptures combine.self=\"override\"> to replace them");
        }
        return !found;
    }

    private static boolean isPartOf(Map<String, String> written, Map<String, String> entry) {
        for (Map.Entry<String, String> part : written.entrySet()) {
            String value = entry.get(part.getKey());
            boolean interpolated = value != null && part.getValue().contains("${");
            if (!interpolated && !part.getValue().equals(value)) {
                return false;
            }
        }
        return true;
    }

    private static int conditions(Map<String, String> parts) {
        return parts.size() - (parts.containsKey("reason") ? 1 : 0);
    }

    private void collect(ConfigurationContainer container, boolean own) {
        if (container.getConfiguration() instanceof Xpp3Dom) {
            for (PlexusConfiguration entry : new XmlPlexusConfiguration((Xpp3Dom) container.getConfiguration())
                    .getChild("allowedCaptures")
                    .getChildren()) {
                written.add(new Written(parts(entry), own));
            }
        }
    }

    private static List<Plugin> declarations(@Nullable Model pom) {
        List<Plugin> plugins = new ArrayList<>();
        if (pom != null) {
            addPlugins(pom.getBuild(), plugins);
            for (Profile profile : pom.getProfiles()) {
                addPlugins(profile.getBuild(), plugins);
            }
        }
        plugins.removeIf(plugin -> !ARTIFACT_ID.equals(plugin.getArtifactId()));
        return plugins;
    }

    private static void addPlugins(@Nullable BuildBase build, List<Plugin> plugins) {
        if (build != null) {
            plugins.addAll(build.getPlugins());
            if (build.getPluginManagement() != null) {
                plugins.addAll(build.getPluginManagement().getPlugins());
            }
        }
    }

    private static Map<String, String> parts(PlexusConfiguration entry) {
        Map<String, String> parts = new LinkedHashMap<>();
        for (PlexusConfiguration part : entry.getChildren()) {
            parts.put(part.getName(), text(part));
        }
        return parts;
    }

    private static void refuseMalformed(PlexusConfiguration entry) {
        if (!entry.getName().equals("allowedCapture")) {
            throw malformed("<allowedCaptures> cannot hold <" + entry.getName() + ">");
        }
        refuseText(entry);
        for (PlexusConfiguration part : entry.getChildren()) {
            String name = part.getName();
            if (!PARTS.contains(name)) {
                throw malformed("<allowedCapture> cannot hold <" + name + ">");
            }
            if (entry.getChildren(name).length > 1) {
                throw malformed("<allowedCapture> can hold only one <" + name + ">");
            }
            if (part.getChildCount() > 0) {
                throw malformed("<" + name + "> can hold only text");
            }
        }
    }

    private static void refuseText(PlexusConfiguration element) {
        if (!text(element).isEmpty()) {
            throw malformed("<" + element.getName() + "> cannot hold the text \"" + text(element) + "\"");
        }
    }

    private static String text(PlexusConfiguration element) {
        return element.getValue("").trim();
    }

    private static GoalFailure malformed(String fault) {
        return new GoalFailure(fault + HOW_TO_WRITE);
    }
}
