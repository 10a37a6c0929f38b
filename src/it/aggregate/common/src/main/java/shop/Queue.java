package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;

public class Queue {
    private ObjectOutputStream out;

    public void put(Runnable task) throws IOException {
        out.writeObject(task);
    }
}
