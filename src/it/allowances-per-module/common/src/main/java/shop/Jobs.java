package shop;

import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;

public class Jobs {
    public static long count(JavaRDD<Integer> rows, Function<Integer, Integer> step) {
        return rows.map(step).count();
    }
}
