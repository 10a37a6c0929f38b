package shop;

public class Model {
    public int weight() {
        return 2;
    }
}
