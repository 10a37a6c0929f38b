package client;

import driver.Link;
import java.io.Serializable;

public class Client implements Serializable {
    private final Link link = new Link();

    public String describe() {
        return link.toString();
    }
}
