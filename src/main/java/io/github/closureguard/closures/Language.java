package io.github.closureguard.closures;

import io.github.closureguard.classes.ClassInfo;
import io.github.closureguard.classes.Declarations;

/** The language that a class was compiled from. */
public enum Language {
    JAVA(".java"),
    SCALA(".scala"),
    KOTLIN(".kt");

    final String extension;

    Language(String extension) {
        this.extension = extension;
    }

    public static Language of(ClassInfo type) {
        Declarations declarations = type.declarations();
        if (declarations.hasScalaAttribute()) {
            return SCALA;
        }
        if (declarations.annotations().contains("kotlin/Metadata")) {
            return KOTLIN;
        }
        return ofFile(String.valueOf(declarations.sourceFile()));
    }

    public static Language ofFile(String name) {
        for (Language language : values()) {
            if (name.endsWith(language.extension)) {
                return language;
            }
        }
        return JAVA;
    }
}
