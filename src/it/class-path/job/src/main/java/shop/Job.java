package shop;

import client.Client;
import client.Codec;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;

public class Job {
    static void connect(ObjectOutputStream out) throws IOException {
        Client client = new Client();
        out.writeObject((Runnable & Serializable) () -> client.describe()); // runtime-dependency
    }

    static void encode(ObjectOutputStream out) throws IOException {
        Codec codec = new Codec();
        out.writeObject((Runnable & Serializable) () -> codec.describe()); // versioned-class
    }
}
