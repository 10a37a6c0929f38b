package io.github.closureguard.report;

import io.github.closureguard.api.Rule;

/**
 * What a rule means, for readers who have only the report.
 *
 * @param title a few words
 * @param fault what is wrong, and what then happens at run time
 * @param remedy the usual fix, with code between backticks
 */
public record RuleHelp(String title, String fault, String remedy) {

    public static RuleHelp of(Rule rule) {
        return switch (rule) {
            case NON_SERIALIZABLE_CAPTURE ->
                new RuleHelp(
                        "Closure cannot be serialized",
                        "The closure, or an object that it still holds after the engine's cleaning, is not serializable."
                                + " Shipping it throws NotSerializableException.",
                        "Capture only the values that the closure needs, by copying them to local variables. Make"
                                + " connections and other resources on the worker.");
            case WHOLE_INSTANCE_CAPTURE ->
                new RuleHelp(
                        "Closure ships its whole enclosing instance",
                        "The closure holds the enclosing instance, which has fields that worker code never reads. They are"
                                + " serialized and sent along for nothing. That is an error if they are bulky, or if they are of unknown"
                                + " length and are sent with each task.",
                        "Copy the fields that the closure reads to local variables, and use the copies. Make the methods"
                                + " that it calls static, or move them to an `object`.");
            case DRIVER_ONLY_CALL ->
                new RuleHelp(
                        "Worker code calls a driver-only method",
                        "Worker code calls a method that works only on the driver, such as one of an RDD, a Dataset or a"
                                + " session. The closure serializes, and the task then fails.",
                        "Do that work on the driver and capture or broadcast its result, or express it as a join.");
            case LOST_STATE ->
                new RuleHelp(
                        "Worker code reads state that was not shipped",
                        "Worker code reads a value that was set on the driver, is not serialized and is not rebuilt, such as"
                                + " a transient or a static field. On the worker it is null or a default.",
                        "Rebuild the value on arrival: in the engine's life-cycle method, in `readObject`, or as a"
                                + " `@transient lazy val`. Or let it be serialized.");
            case LOST_UPDATE ->
                new RuleHelp(
                        "Driver reads a value that only the worker changed",
                        "Worker code changes a captured variable or object, and the driver reads it afterwards. Each worker"
                                + " changes its own copy, so the driver sees the old value.",
                        "Return the value as the job's result, for instance by reducing or collecting, or use an"
                                + " accumulator.");
            case NON_LOCAL_RETURN ->
                new RuleHelp(
                        "Shipped closure returns from its enclosing method",
                        "A `return` in a Scala closure leaves the enclosing method by throwing. That method is not running"
                                + " on the worker, so the job is refused or fails.",
                        "Remove the `return`, and let the closure's last expression be its value.");
            case NON_SERIALIZABLE_DATA ->
                new RuleHelp(
                        "Data cannot be serialized",
                        "A result, a shuffled or stored record, a broadcast value or an element does not survive the serializer that"
                                + " it goes through. The job fails once it has data to send.",
                        "Make the class `Serializable`, or map the data to plain values before it is sent. If Spark is set to Kryo"
                                + " outside the code, say so with `sparkSerializer`.");
            case NOT_DESERIALIZABLE ->
                new RuleHelp(
                        "Closure is written but cannot be read back",
                        "An object in the closure serializes, but the worker cannot construct it, as when its first"
                                + " non-serializable superclass has no accessible constructor without arguments. Reading it"
                                + " throws InvalidClassException. A lambda fails too if its class cannot recognize it, as after shading.",
                        "Add the missing constructor, or make the superclass `Serializable`. Write a class in place of the"
                                + " lambda.");
        };
    }
}
