package io.github.closureguard.calls;

import io.github.closureguard.classes.Memo;
import io.github.closureguard.classes.Skim;
import io.github.closureguard.models.Sink;

/** Tells whether checked code chooses another serializer for a sink, as Kryo for Spark's data. Threads share it. */
public final class SerializerSwitches {
    private final Program program;
    private final Memo<String, Boolean> named = new Memo<>(this::isNamed);

    SerializerSwitches(Program program) {
        this.program = program;
    }

    public boolean isSwitchedOff(Sink sink) {
        for (String type : sink.unlessNamed()) {
            if (named.get(type)) {
                return true;
            }
        }
        return program.callers.isAnyCalled(sink.unlessCalled());
    }

    private boolean isNamed(String type) {
        for (Skim skim : program.skims) {
            if (skim.type.checked && skim.type.names(type)) {
                return true;
            }
        }
        return false;
    }
}
