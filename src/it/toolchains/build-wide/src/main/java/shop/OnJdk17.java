package shop;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import javax.management.loading.MLetContent;

public class OnJdk17 {
    static void push(ObjectOutputStream out, MLetContent tag) throws IOException {
        out.writeObject((Runnable & Serializable) () -> tag.getName()); // only-in-17
    }
}
