package io.github.closureguard.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.closureguard.api.InvalidInputException;
import io.github.closureguard.policy.JsonValue.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads the JSON that users edit: configuration and baselines. Comments and trailing commas are accepted. */
public final class JsonFile {
    private static final int MAX_MEGABYTES = 8;
    private static final int MAX_VALUES = 500_000;
    private static final int MAX_DEPTH = 16;

    private final Path file;
    private final JsonParser parser;
    private int values;

    private JsonFile(Path file, JsonParser parser) {
        this.file = file;
        this.parser = parser;
    }

    public static JsonValue read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            int limit = MAX_MEGABYTES << 20;
            byte[] bytes = in.readNBytes(limit + 1);
            if (bytes.length > limit) {
                throw new InvalidInputException(file + " is larger than the limit of " + MAX_MEGABYTES + " MB");
            }
            return parse(file, bytes);
        } catch (IOException e) {
            throw new InvalidInputException(file + " cannot be read: " + FileErrors.cause(e), e);
        }
    }

    private static JsonValue parse(Path file, byte[] bytes) throws IOException {
        JsonFactory json = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
                .build();
        try (JsonParser parser = json.createParser(ObjectReadContext.empty(), bytes)) {
            if (parser.nextToken() == null) {
                throw new InvalidInputException(file + " is empty");
            }
            JsonFile reader = new JsonFile(file, parser);
            JsonValue root = reader.value("the file", 0);
            if (parser.nextToken() != null) {
                throw reader.error("there is more after the end of the JSON");
            }
            return root;
        } catch (JacksonException e) {
            throw new InvalidInputException(file + whereAndWhy(e, bytes), e);
        }
    }

    private JsonValue value(String name, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw error("values are nested deeper than the limit of " + MAX_DEPTH);
        }
        if (++values > MAX_VALUES) {
            throw error("there are more values than the limit of " + MAX_VALUES);
        }
        Kind kind = switch (parser.currentToken()) {
            case START_OBJECT -> Kind.OBJECT;
            case START_ARRAY -> Kind.ARRAY;
            case VALUE_STRING -> Kind.STRING;
            case VALUE_NUMBER_INT -> Kind.INTEGER;
            case VALUE_TRUE, VALUE_FALSE -> Kind.BOOLEAN;
            default -> Kind.OTHER;
        };
        JsonValue value = new JsonValue(file, line(), name, kind, parser.getString());
        while (kind == Kind.OBJECT && parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName().strip();
            parser.nextToken();
            value.put(key, value("\"" + key + "\"", depth + 1));
        }
        while (kind == Kind.ARRAY && parser.nextToken() != JsonToken.END_ARRAY) {
            value.add(value("each entry of " + name, depth + 1));
        }
        return value;
    }

    private int line() {
        return parser.currentTokenLocation().getLineNr();
    }

    private InvalidInputException error(String cause) {
        return new InvalidInputException(file + ":" + line() + ": " + cause);
    }

    private static String whereAndWhy(JacksonException failure, byte[] bytes) {
        List<String> lines = new String(bytes, UTF_8).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).startsWith("<<<<<<<") || lines.get(i).startsWith(">>>>>>>")) {
                return ":" + (i + 1) + ": there is a merge marker. Resolve the conflict";
            }
        }
        TokenStreamLocation location = failure.getLocation();
        String where = location == null ? "" : ":" + location.getLineNr();
        String message = failure.getOriginalMessage();
        if (failure instanceof UnexpectedEndOfInputException || message.startsWith("Unexpected end-of-input")) {
            return where + ": the file ends too early";
        }
        // Jackson goes on to speak of its own settings.
        return where + ": this is not JSON: " + message.split(" \\(for |: enable `| \\(not recognized|, from `", 2)[0];
    }
}
