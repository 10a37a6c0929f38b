package io.github.closureguard.api;

/**
 * A place in the source, as far as the class file tells.
 *
 * @param sourcePath the package's folders and the source file's name, such as {@code shop/Pricing.scala}
 * @param line the line, from 1; 0 if the class file gives none
 * @param className the named class around the place, as in source: {@code shop.Pricing}, {@code shop.Outer.Inner}
 * @param method the method that the user wrote, also for code in its lambdas and anonymous classes; {@code <init>}
 *     for constructors and for initializers, static or not
 * @param classFile the class file that holds the code, such as {@code shop/Pricing$1.class}
 */
public record Location(String sourcePath, int line, String className, String method, String classFile) {}
