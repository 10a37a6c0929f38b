package shop;

import org.apache.spark.api.java.JavaRDD;

class Nightly {
    static JavaRDD<Double> run(JavaRDD<Double> prices) {
        Rates rates = new Rates(0.2);
        return prices.map(price -> price * rates.tax()); // from-sibling
    }

    static void validate(JavaRDD<String> orders) {
        org.omg.CORBA.StringHolder last = new org.omg.CORBA.StringHolder();
        orders.foreach(order -> System.out.println(last.value)); // only-in-8
    }
}
