package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import javax.activation.FileDataSource;

public class OnJdk8 {
    static void push(ObjectOutputStream out) throws IOException {
        FileDataSource source = new FileDataSource("orders");
        out.writeObject((Runnable & Serializable) () -> source.getName()); // only-in-8
    }
}
