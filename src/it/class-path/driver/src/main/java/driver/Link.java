package driver;

public class Link {}
