package client;

import java.io.Serializable;

public class Codec implements Serializable {
    private final java.util.HexFormat format = java.util.HexFormat.of();

    public String describe() {
        return format.toString();
    }
}
