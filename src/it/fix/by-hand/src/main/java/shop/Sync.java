package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;

class Sync {
    static void push(ObjectOutputStream out, java.net.Socket socket) throws IOException {
        out.writeObject((Runnable & Serializable) () -> System.out.println(socket)); // by-hand
    }
}
