package founding

import org.apache.spark.SparkContext

/** An accumulator is made to be shipped, and rebuilds itself on arrival. */
object Counting {
  def total(sc: SparkContext): Long = {
    val accumulator = sc.longAccumulator
    sc.parallelize(1 to 4).foreach(x => accumulator.add(x))
    accumulator.value
  }
}
