package shop;

public class Grid {}
