package founding

import org.apache.spark.SparkContext

class Ledger {
  def balance: Int = 7
}

/** On Scala 2.11 the inner closure holds the block, which holds the ledger, unless Spark's cleaner drops that field. */
object Loans {
  def withSpark[T](block: SparkContext => T): T = {
    val sc = new SparkContext("local", "loans")
    try block(sc)
    finally sc.stop()
  }

  def usedByTheBlock(): Int = {
    val ledger = new Ledger
    val x = 5
    withSpark { sc =>
      val nums = sc.parallelize(1 to 4)
      println(ledger.balance)
      nums.map(_ + x).reduce(_ + _)
    }
  }

  def usedByTheClosure(): Int = {
    val ledger = new Ledger
    val x = 5
    withSpark { sc =>
      val nums = sc.parallelize(1 to 4)
      nums.map(_ + x + ledger.balance).reduce(_ + _) // uses-ledger
    }
  }
}
