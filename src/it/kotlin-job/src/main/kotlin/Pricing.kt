package shop.pricing

import org.apache.spark.api.java.JavaRDD

annotation class AllowCapture

class Rates {
    fun rate() = 2
}

class Pricing {
    fun direct(prices: JavaRDD<Int>): JavaRDD<Int> {
        val rates = Rates()
        return prices.map { it * rates.rate() } // other-folder
    }

    fun copied(prices: JavaRDD<Int>): JavaRDD<Int> {
        val rate = Rates().rate()
        return prices.map { it * rate }
    }

    fun inScope(prices: JavaRDD<Int>): JavaRDD<Int> =
        Rates().let { rates ->
            prices.map { it * rates.rate() } // inside-let
        }

    fun inlined(prices: JavaRDD<Int>): JavaRDD<Int> {
        val rates = Rates()
        return prices.each { it * rates.rate() } // inlined
    }

    @AllowCapture
    fun annotated(prices: JavaRDD<Int>): JavaRDD<Int> {
        val rates = Rates()
        return prices.map { it * rates.rate() }
    }
}
