package shop

import java.net.Socket
import org.apache.spark.api.java.JavaRDD

fun run(orders: JavaRDD<Int>): JavaRDD<Int> {
    val socket = Socket()
    return orders.map { it + socket.port } // kotlin
}
