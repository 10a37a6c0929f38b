package shop

import com.datastax.spark.connector._
import java.sql.{Connection, DriverManager}
import org.apache.spark.SparkContext

case class Customer(id: Int)

object Orders {
  def exportNames(sc: SparkContext, url: String): Unit = {
    val names = sc
      .cassandraTable("shop", "orders")
      .map(row => Customer(row.getInt("customer")))
      .joinWithCassandraTable("shop", "customers")
      .map { case (_, row) => row.getString("name") }
    val connection = DriverManager.getConnection(url)
    names.foreach(name => Names.insert(connection, name)) // holds-connection
    connection.close()
  }
}

object Names {
  def insert(connection: Connection, name: String): Unit = {
    val statement = connection.prepareStatement("insert into names values (?)")
    statement.setString(1, name)
    statement.executeUpdate()
    statement.close()
  }
}
