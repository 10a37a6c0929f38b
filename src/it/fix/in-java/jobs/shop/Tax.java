package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;

class Tax {
    private final int percent;

    Tax(int percent) {
        this.percent = percent;
    }

    void send(ObjectOutputStream out) throws IOException {
        out.writeObject((Runnable & Serializable) () -> System.out.println(percent)); // tax
    }
}
