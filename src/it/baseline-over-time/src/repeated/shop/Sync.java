package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.Socket;

public class Sync {
    static void push(ObjectOutputStream out) throws IOException {
        Socket socket = new Socket();
        out.writeObject((Runnable & Serializable) () -> socket.getPort()); // push
        out.writeObject((Runnable & Serializable) () -> socket.getLocalPort()); // push
    }
}
