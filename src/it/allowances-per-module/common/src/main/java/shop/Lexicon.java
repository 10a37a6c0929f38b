package shop;

public class Lexicon {
    public int weight() {
        return 2;
    }
}
