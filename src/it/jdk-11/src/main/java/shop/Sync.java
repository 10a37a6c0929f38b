package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import jdk.nashorn.api.scripting.NashornScriptEngineFactory;

class Sync {
    static void push(ObjectOutputStream out) throws IOException {
        var scripts = new NashornScriptEngineFactory();
        out.writeObject((Runnable & Serializable) () -> scripts.getEngineName()); // only-in-11
    }
}
