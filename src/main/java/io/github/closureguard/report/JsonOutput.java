package io.github.closureguard.report;

import java.io.IOException;
import java.io.Writer;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** Writes JSON to a stream that stays open. */
final class JsonOutput {
    private JsonOutput() {}

    static void indented(Writer out, Consumer<JsonGenerator> content) throws IOException {
        ObjectWriteContext indenting = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter(" ", "\n"));
            }
        };
        write(JsonFactory.builder(), indenting, out, content);
    }

    static void insideScript(Writer out, Consumer<JsonGenerator> content) throws IOException {
        write(JsonFactory.builder().characterEscapes(new ScriptEscapes()), ObjectWriteContext.empty(), out, content);
    }

    private static void write(
            JsonFactoryBuilder settings, ObjectWriteContext context, Writer out, Consumer<JsonGenerator> content)
            throws IOException {
        JsonFactory factory =
                settings.disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
        try (JsonGenerator json = factory.createGenerator(context, out)) {
            content.accept(json);
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }
}
