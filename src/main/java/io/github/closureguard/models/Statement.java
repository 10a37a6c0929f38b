package io.github.closureguard.models;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.classes.MethodInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The words of one statement, and the small grammars inside them. Mistakes are reported with file and line. */
final class Statement {
    private final String file;
    private final int number;
    private final String prefix;
    private final List<String> plain = new ArrayList<>();
    private final Map<String, List<String>> options = new LinkedHashMap<>();

    /** @param prefix the package for names that begin with a dot */
    Statement(String file, int number, String prefix, String line) {
        this.file = file;
        this.number = number;
        this.prefix = prefix;
        char[] text = line.toCharArray();
        for (int at = skip(text, 0, true); at < text.length && text[at] != '#'; at = skip(text, at, true)) {
            at = readWord(line, at, skip(text, at, false));
        }
    }

    /** The end of the spaces that begin here, or else of the word, which a double quote ends too. */
    private static int skip(char[] text, int start, boolean spaces) {
        int end = start;
        for (; end < text.length; end++) {
            char c = text[end];
            if (c == '"' || spaces != (c <= ' ' || (c > '~' && (Character.isSpaceChar(c) || c == '\uFEFF')))) {
                break;
            }
        }
        return end;
    }

    /** Takes a word, with the quoted text that may follow it, and gives their end. */
    private int readWord(String line, int start, int wordEnd) {
        String word = line.substring(start, wordEnd);
        int equals = word.indexOf('=');
        String value = word.substring(equals + 1);
        int end = wordEnd;
        if (end < line.length() && line.charAt(end) == '"') {
            int close = line.indexOf('"', end + 1);
            if (close < 0 || !value.isEmpty()) {
                throw mistake("text must stand between two double quotes");
            }
            value = line.substring(end + 1, close);
            end = close + 1;
        }
        if (equals < 0) {
            plain.add(value);
        } else {
            String name = word.substring(0, equals);
            List<String> values = new ArrayList<>(options.getOrDefault(name, List.of()));
            values.add(value);
            options.put(name, values);
        }
        return end;
    }

    InvalidInputException mistake(String cause) {
        return new InvalidInputException(file + ":" + number + ": " + cause);
    }

    boolean isEmpty() {
        return plain.isEmpty() && options.isEmpty();
    }

    boolean nextIsAnnotation() {
        return !plain.isEmpty() && plain.getFirst().startsWith("@");
    }

    String next(String expected) {
        if (plain.isEmpty()) {
            throw mistake("expected " + expected);
        }
        return plain.remove(0);
    }

    List<String> rest(String expected) {
        List<String> rest = new ArrayList<>(List.of(next(expected)));
        rest.addAll(plain);
        plain.clear();
        return rest;
    }

    List<String> option(String name) {
        return Objects.requireNonNullElse(options.remove(name), List.of());
    }

    List<String> optionNames() {
        return List.copyOf(options.keySet());
    }

    void requireEnd() {
        if (!plain.isEmpty()) {
            throw mistake("unexpected '" + plain.getFirst() + "'; a list has commas and no spaces");
        }
        if (!options.isEmpty()) {
            throw mistake("unknown option '" + optionNames().getFirst() + "'");
        }
    }

    <T extends Enum<T>> T choice(String what, String word, T[] choices) {
        String constant = word.toUpperCase(Locale.ROOT).replace('-', '_');
        for (T choice : choices) {
            if (choice.name().equals(constant)) {
                return choice;
            }
        }
        String known = Arrays.toString(choices).toLowerCase(Locale.ROOT).replace('_', '-');
        throw mistake("unknown " + what + " '" + word + "'; expected one of " + known);
    }

    List<String> list(String word) {
        List<String> items = Arrays.asList(word.split(",", -1));
        if (items.contains("")) {
            throw mistake("'" + word + "' has an empty item; a list has commas and no spaces");
        }
        return items;
    }

    /** A package, as a prefix of internal names. */
    String packageName(String word) {
        return name(word).replace('.', '/') + "/";
    }

    /** An internal name. Dots after the first capitalized name lead to nested classes. */
    String type(String word) {
        char[] name = name(word).toCharArray();
        boolean inClass = Character.isUpperCase(name[0]);
        for (int i = 1; i < name.length; i++) {
            if (name[i] == '.') {
                name[i] = inClass ? '$' : '/';
                inClass |= Character.isUpperCase(name[i + 1]);
            }
        }
        return new String(name);
    }

    private String name(String word) {
        if (word.startsWith(".") && prefix.isEmpty()) {
            throw mistake("'" + word + "' begins with a dot, but no 'in' statement comes before it");
        }
        String name = word.startsWith(".") ? prefix + word : word;
        if (name.isEmpty() || name.endsWith(".") || name.contains("..") || !isName(name, '.')) {
            throw mistake("'" + word + "' is not a qualified name, such as com.acme.Grid");
        }
        return name;
    }

    private static boolean isName(String text, char alsoAllowed) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < 'a' || c > 'z')
                    && (c < 'A' || c > 'Z')
                    && c != alsoAllowed
                    && c != '*'
                    && !Character.isJavaIdentifierPart(c)) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    List<MethodPattern> methods(String word) {
        int hash = word.indexOf('#');
        if (hash < 0) {
            throw mistake("'" + word + "' names no method; write TYPE#method");
        }
        String owner = type(word.substring(0, hash));
        if (owner.contains("*")) {
            throw mistake("'" + word + "' has a wildcard in its type; name a common supertype");
        }
        List<MethodPattern> patterns = new ArrayList<>();
        for (String method : list(word.substring(hash + 1))) {
            patterns.add(method(owner, method));
        }
        return patterns;
    }

    private MethodPattern method(String owner, String text) {
        String name = text;
        String result = null;
        String firstParameter = null;
        int parameters = -1;
        if (name.indexOf(':') >= 0) {
            result = type(name.substring(name.indexOf(':') + 1));
            name = name.substring(0, name.indexOf(':'));
        }
        if (name.indexOf('/') >= 0) {
            parameters = number(name.substring(name.indexOf('/') + 1));
            name = name.substring(0, name.indexOf('/'));
        }
        if (name.endsWith(")") && name.indexOf('(') >= 0) {
            firstParameter = type(name.substring(name.indexOf('(') + 1, name.length() - 1));
            name = name.substring(0, name.indexOf('('));
        }
        if (!name.equals(MethodInfo.CONSTRUCTOR) && !isName(name, '-')) {
            throw mistake("'" + text + "' is not a method name");
        }
        return new MethodPattern(owner, name, parameters, firstParameter, result);
    }

    int number(String digits) {
        try {
            return Integer.parseUnsignedInt(digits) & Integer.MAX_VALUE;
        } catch (NumberFormatException _) {
            throw mistake("'" + digits + "' is not a number");
        }
    }

    List<Source> sources(String word) {
        List<Source> sources = new ArrayList<>();
        for (String item : list(word)) {
            List<String> steps =
                    list(item.replace(Source.INVOKE, "." + Source.INVOKE).replace('.', ','));
            String base = steps.getFirst();
            int argument;
            if (base.equals(Entry.THIS)) {
                argument = Source.RECEIVER;
            } else if (base.equals("args")) {
                argument = Source.EACH_ARGUMENT;
            } else if (base.equals("consumer")) {
                argument = Source.CONSUMER;
            } else if (base.startsWith(Entry.ARGUMENT)) {
                argument = number(base.substring(Entry.ARGUMENT.length()));
            } else if (base.equals("new") && steps.size() > 2) {
                argument = Source.NAMED_CLASS;
                steps = List.of(base, type(item.substring("new.".length())));
            } else {
                throw mistake("'" + item + "' must begin with this, consumer, args, or arg and a number");
            }
            sources.add(new Source(argument, steps.subList(1, steps.size())));
        }
        return sources;
    }
}
