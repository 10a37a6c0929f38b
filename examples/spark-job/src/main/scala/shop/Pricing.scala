package shop

import java.io.PrintWriter
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.rdd.RDD

class AuditLog extends Serializable {
  private val out = new PrintWriter(System.err, true)

  def record(event: String): Unit = out.println(event)
}

/** This compiles, and then dies on the cluster with "Task not serializable". */
class Pricing(rate: Double) extends Serializable {
  private val audit = new AuditLog

  def discounted(prices: RDD[Double]): RDD[Double] = {
    audit.record("discounting")
    prices.map(price => price * (1 - rate))
  }
}

object Main {
  def main(args: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("pricing"))
    try println(new Pricing(0.1).discounted(sc.parallelize(Seq(10.0, 20.0))).sum())
    finally sc.stop()
  }
}
