package shop;

import java.io.IOException;
import java.io.Serializable;

class Unbound {
    static void run(Queue queue) throws IOException {
        java.net.Socket socket = new java.net.Socket();
        queue.put((Runnable & Serializable) () -> socket.getPort()); // unbound
    }
}
