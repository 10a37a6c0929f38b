package shop

class Pricing(val rate: Double) {
  def send(out: java.io.ObjectOutputStream): Unit = {
    out.writeObject((price: Double) => price * (1 - rate))
  }
}
