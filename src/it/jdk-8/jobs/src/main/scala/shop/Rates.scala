package shop

class Rates(val tax: Double)
