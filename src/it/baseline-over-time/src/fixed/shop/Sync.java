package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.Socket;

public class Sync {
    static void push(ObjectOutputStream out) throws IOException {
        int port = new Socket().getPort();
        out.writeObject((Runnable & Serializable) () -> System.out.println(port));
    }
}
