package io.github.closureguard.rules;

import io.github.closureguard.api.Edit;
import io.github.closureguard.api.Remedy;
import io.github.closureguard.closures.Language;
import io.github.closureguard.closures.SourceNames;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Says in words what the edits of a remedy do, so that they can be made by hand. */
final class EditWording {
    private final Language language;

    private EditWording(Language language) {
        this.language = language;
    }

    static String of(Remedy remedy, Language language) {
        EditWording wording = new EditWording(language);
        Set<String> steps = new LinkedHashSet<>();
        Map<Edit.Member, Set<String>> statics = new EnumMap<>(Edit.Member.class);
        for (Edit edit : remedy.edits()) {
            switch (edit) {
                case Edit.Detach detach -> steps.addAll(wording.detach(detach));
                case Edit.MakeStatic member ->
                    statics.computeIfAbsent(member.kind(), _ -> new LinkedHashSet<>())
                            .add(member.name());
                case Edit.CopyView view -> steps.add(wording.copyView(view));
                case Edit.CastToSerializable _ ->
                    steps.add("Cast the lambda to its own type `& Serializable`, or write it for an interface that"
                            + " extends Serializable.");
            }
        }
        statics.forEach((kind, names) -> steps.add(wording.makeStatic(kind, names)));
        return String.join(" ", steps);
    }

    private List<String> detach(Edit.Detach detach) {
        List<String> steps = new ArrayList<>();
        Set<String> plain = new LinkedHashSet<>();
        for (Edit.Copy copy : detach.copies()) {
            Edit.Wrapper wrapper = copy.wrapper();
            String read = spell(copy.path());
            if (wrapper != null) {
                steps.add("Wrap `" + read + "` in a `" + SourceNames.lastPart(wrapper.type())
                        + "` before the closure, and take its `" + wrapper.getter()
                        + (language == Language.SCALA ? "" : "()") + "` inside.");
            } else if (copy.path().getFirst().way() == Edit.Way.CONTEXT_BOUND) {
                steps.add("Take the context bound's `" + read
                        + "` into a local `val` with `implicitly`, and make that the"
                        + " implicit value in a block around the closure.");
            } else {
                plain.add(read);
            }
        }
        if (!plain.isEmpty()) {
            String local = language == Language.JAVA ? "local variable" : "local `val`";
            steps.addFirst("Copy " + Wording.list(plain)
                    + (plain.size() == 1
                            ? " into a " + local + " before the closure, and use the copy in it."
                            : " each into a " + local + " before the closure, and use the copies in it."));
        }
        for (Edit.Closure anonymous : detach.anonymousClasses()) {
            steps.add(
                    anonymous.form() == Edit.Form.FUNCTIONAL_CLASS
                            ? "Write the anonymous " + anonymous.type() + " as a lambda, which holds no instance."
                            : "Create the anonymous " + anonymous.type()
                                    + " in a static method, where there is no instance to hold.");
        }
        return steps;
    }

    private String spell(List<Edit.Access> path) {
        StringJoiner text = new StringJoiner(".");
        for (Edit.Access access : path) {
            boolean isCall = access.way() == Edit.Way.GETTER || access.way() == Edit.Way.GETTER_OF_FUNCTION;
            text.add(
                    isCall && language == Language.JAVA
                            ? access.name() + "()"
                            : isCall && language == Language.KOTLIN ? property(access.name()) : access.name());
        }
        return text.toString();
    }

    private static String property(String getter) {
        return getter.matches("get\\p{Lu}.*")
                ? Character.toLowerCase(getter.charAt(3)) + getter.substring(4)
                : getter.startsWith("is") ? getter : getter + "()";
    }

    private String makeStatic(Edit.Member kind, Set<String> names) {
        String what = (kind == Edit.Member.LOGGER ? "the logger " : "") + Wording.list(names);
        String why = names.size() == 1 ? ": it needs no instance." : ": they need no instance.";
        return switch (language) {
            case JAVA -> "Make " + what + " static" + why;
            case SCALA -> "Move " + what + " into an `object`" + why;
            case KOTLIN ->
                kind == Edit.Member.CLASS
                        ? "Take `inner` off " + what + why
                        : "Move " + what + " to the top level" + why;
        };
    }

    private String copyView(Edit.CopyView view) {
        String how;
        if (view.collection().isEmpty()) {
            how = view.isMapView() ? "with `.toMap`" : "with `.map(identity)`";
        } else {
            how = "into a new `" + SourceNames.lastPart(view.collection()) + "`";
        }
        return "Copy the result of `" + view.method() + "` " + how + ".";
    }
}
