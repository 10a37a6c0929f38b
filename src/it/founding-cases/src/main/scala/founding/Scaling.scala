package founding

import org.apache.spark.rdd.RDD

/** A closure that reads one small field takes the whole instance along, huge list and all. */
class Scaling(val v: Int, val offset: Int) extends Serializable {
  val huge: List[Int] = List.range(0, 10000000)

  def withoutSink: Int => Int = x => v * x // without-sink

  def withSink: Int => Int = x => v * x // with-sink

  def copiedWithoutSink: Int => Int = {
    val factor = v
    x => factor * x
  }

  def copiedWithSink: Int => Int = {
    val factor = v
    x => factor * x
  }
}

object Scaling {
  def whole(nums: RDD[Int]): RDD[Int] = nums.map(new Scaling(2, 1).withSink)

  def copied(nums: RDD[Int]): RDD[Int] = nums.map(new Scaling(2, 1).copiedWithSink)
}
