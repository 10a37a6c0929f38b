package shop

import java.net.Socket
import org.apache.spark.rdd.RDD

object Scoring {
  def allowedByTheParent(rows: RDD[Int]): RDD[Int] = {
    val model = new Model
    rows.map(_ * model.weight)
  }

  def allowedByThisModule(rows: RDD[Int]): RDD[Int] = {
    val lexicon = new Lexicon
    rows.map(_ * lexicon.weight)
  }

  def allowedInPart(rows: RDD[Int]): RDD[Int] = {
    val model = new Model
    val socket = new Socket
    rows.map(_ * model.weight + socket.getPort) // second-path
  }
}
