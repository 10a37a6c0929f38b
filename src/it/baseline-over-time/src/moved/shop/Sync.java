package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.Socket;

public class Sync {
    static void announce(ObjectOutputStream out) throws IOException {
        out.writeObject((Runnable & Serializable) () -> System.out.println("pushing"));
    }

    static void push(ObjectOutputStream out) throws IOException {
        out.writeObject((Runnable & Serializable) () -> System.out.println("pushed"));
        Socket socket = new Socket();
        out.writeObject((Runnable & Serializable) () -> socket.getPort());
    }
}
