package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;

public class Newer {
    static void push(ObjectOutputStream out) throws IOException {
        ScopedValue<String> user = ScopedValue.newInstance();
        out.writeObject((Runnable & Serializable) () -> user.isBound()); // only-in-25
    }
}
