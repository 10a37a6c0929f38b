package shop;

import java.io.IOException;
import java.io.Serializable;

class Misspelt {
    static void run(Queue queue) throws IOException {
        java.net.Socket socket = new java.net.Socket();
        queue.put((Runnable & Serializable) () -> socket.getPort()); // misspelt
    }
}
