package shop.pricing

import org.apache.spark.rdd.RDD

object Inlined:
  inline def scaled(prices: RDD[Int], rates: Rates): RDD[Int] = prices.map(_ * rates.rate)
