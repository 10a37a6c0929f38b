package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.Socket;
import org.objectweb.asm.Label;

public class Rehearsal {
    static void mainClass(ObjectOutputStream out) throws IOException {
        Sync sync = new Sync();
        out.writeObject((Runnable & Serializable) () -> sync.toString()); // main-class
    }

    static void testDependency(ObjectOutputStream out) throws IOException {
        Label label = new Label();
        out.writeObject((Runnable & Serializable) () -> label.toString()); // test-dependency
    }

    @AllowCapture
    static void annotated(ObjectOutputStream out) throws IOException {
        Socket socket = new Socket();
        out.writeObject((Runnable & Serializable) () -> socket.getPort());
    }

    @interface AllowCapture {}
}
