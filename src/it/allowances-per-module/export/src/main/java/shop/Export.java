package shop;

import org.apache.spark.api.java.JavaRDD;

public class Export {
    public static class Csv {
        public static JavaRDD<Integer> write(JavaRDD<Integer> rows) {
            Lexicon lexicon = new Lexicon();
            return rows.map(row -> row * lexicon.weight());
        }
    }

    public static JavaRDD<Integer> weighted(JavaRDD<Integer> rows) {
        Model model = new Model();
        return rows.map(row -> row * model.weight()); // replaced
    }
}
