package shop;

import org.apache.spark.api.java.JavaRDD;

public class Billing {
    public static long allowedByTheParent(JavaRDD<Integer> rows) {
        Model model = new Model();
        return Jobs.count(rows, row -> row * model.weight());
    }

    public static long allowedOnlyInOtherModules(JavaRDD<Integer> rows) {
        Lexicon lexicon = new Lexicon();
        return Jobs.count(rows, row -> row * lexicon.weight()); // not-leaked
    }
}
