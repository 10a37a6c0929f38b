package shop.pricing

import org.apache.spark.rdd.RDD

class Rates:
  def rate: Int = 2

object Pricing:
  def direct(prices: RDD[Int]): RDD[Int] =
    val rates = Rates()
    prices.map(_ * rates.rate) // other-folder

  def copied(prices: RDD[Int]): RDD[Int] =
    val rate = Rates().rate
    prices.map(_ * rate)

  def inlined(prices: RDD[Int]): RDD[Int] =
    val rates = Rates()
    Inlined.scaled(prices, rates) // inlined

  def byName(prices: RDD[Int]): RDD[Int] =
    val rates = Rates()
    prices.map(_ * rates.rate)

  @AllowCapture
  def annotated(prices: RDD[Int]): RDD[Int] =
    val rates = Rates()
    prices.map(_ * rates.rate)
