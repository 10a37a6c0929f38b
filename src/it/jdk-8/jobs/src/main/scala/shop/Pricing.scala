package shop

import org.apache.spark.rdd.RDD

class Pricing(val rate: Double) {
  def discounted(prices: RDD[Double]): RDD[Double] =
    prices.map(price => price * (1 - rate)) // holds-outer

  def copied(prices: RDD[Double]): RDD[Double] = {
    val rate = this.rate
    prices.map(price => price * (1 - rate))
  }
}
