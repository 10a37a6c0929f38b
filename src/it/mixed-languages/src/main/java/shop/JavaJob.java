package shop;

import java.net.Socket;
import org.apache.spark.api.java.JavaRDD;

public class JavaJob {
    public static JavaRDD<Integer> run(JavaRDD<Integer> orders) {
        Socket socket = new Socket();
        return orders.map(order -> order + socket.getPort()); // java
    }
}
