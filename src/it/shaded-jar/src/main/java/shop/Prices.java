package shop;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.function.ToIntFunction;
import vendor.money.Amount;

public class Prices {
    interface Price<T> extends ToIntFunction<T>, Serializable {}

    public static void main(String[] args) throws ClassNotFoundException {
        Price<Amount> relocated = amount -> amount.cents(); // relocated-parameter
        Price<Integer> inBodyOnly = cents -> new Amount(cents).cents();
        System.out.println(trip(relocated) + " " + trip(inBodyOnly));
    }

    private static String trip(Object price) throws ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(price);
            out.flush();
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            return "arrives";
        } catch (IOException e) {
            return "breaks";
        }
    }
}
