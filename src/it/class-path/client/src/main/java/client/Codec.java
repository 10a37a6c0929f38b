package client;

import java.io.Serializable;

public class Codec implements Serializable {
    private final StringBuilder format = new StringBuilder();

    public String describe() {
        return format.toString();
    }
}
