package shop.pricing

import org.apache.spark.api.java.JavaRDD

inline fun JavaRDD<Int>.each(crossinline change: (Int) -> Int): JavaRDD<Int> = map { change(it) }
