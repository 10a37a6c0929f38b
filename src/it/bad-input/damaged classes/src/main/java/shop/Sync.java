package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.Socket;
import org.objectweb.asm.Label;

public class Sync {
    static void push(ObjectOutputStream out) throws IOException {
        Socket socket = new Socket();
        out.writeObject((Runnable & Serializable) () -> socket.getPort()); // beside-damage
    }

    static void mark(ObjectOutputStream out) throws IOException {
        Label label = new Label();
        out.writeObject((Runnable & Serializable) () -> label.toString()); // in-dependency
    }
}
