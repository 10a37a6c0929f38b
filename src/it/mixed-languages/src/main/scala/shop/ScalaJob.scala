package shop

import java.net.Socket
import org.apache.spark.rdd.RDD

object ScalaJob {
  def run(orders: RDD[Int]): RDD[Int] = {
    val socket = new Socket()
    orders.map(_ + socket.getPort) // scala
  }
}
