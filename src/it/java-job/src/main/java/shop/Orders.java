package shop;

import java.io.Serializable;
import java.net.Socket;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

public class Orders {
    static class Audit implements Serializable {
        private final Socket socket = new Socket();

        int port() {
            return socket.getPort();
        }
    }

    public static JavaRDD<Integer> audited(JavaRDD<Integer> orders) {
        Audit audit = new Audit();
        return orders.map(order -> order + audit.port()); // holds-socket
    }

    public static JavaRDD<Integer> copied(JavaRDD<Integer> orders) {
        int port = new Audit().port();
        return orders.map(order -> order + port);
    }

    public static void onTheDriver(List<Integer> orders) {
        Audit audit = new Audit();
        orders.forEach(order -> System.out.println(order + audit.port()));
    }
}
