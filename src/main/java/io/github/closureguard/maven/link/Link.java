package io.github.closureguard.maven.link;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of the pipes between Maven and a forked JVM. Maven calls {@link Goals}, and while such a call lasts, the fork
 * calls its {@link Host} back. Each such conversation has a number, so that many can go on at once. A message is one
 * marked line, since a JVM may print lines of its own.
 */
final class Link {
    private static final String MARK = "closureguard-message ";

    private final PrintStream out;
    private final Map<Integer, BlockingQueue<Message>> inboxes = new HashMap<>();
    private int conversations;
    private @Nullable GoalFailure ending;

    /** A call with its arguments, or else the answer to one: a value or a failure. */
    private static final class Message implements Serializable {
        private static final long serialVersionUID = 1L;

        final int conversation;
        final @Nullable String method;

        @SuppressWarnings("serial") // Goals and Host pass only what is serializable.
        final @Nullable Object content;

        Message(int conversation, @Nullable String method, @Nullable Object content) {
            this.conversation = conversation;
            this.method = method;
            this.content = content;
        }
    }

    Link(OutputStream out) {
        // It swallows the error of writing to a JVM that has ended. The reading thread says why it has.
        this.out = new PrintStream(out);
    }

    /** Calls a method of the other end's goals, and waits for it. */
    void call(String method, @Nullable Object[] arguments) {
        Object host = arguments[0];
        @Nullable Object[] sent = arguments.clone();
        sent[0] = null;
        int conversation = open();
        try {
            ask(new Message(conversation, method, sent), host);
        } finally {
            close(conversation);
        }
    }

    /** Hands the fork's messages to the calls that wait for them, until its output ends. */
    void listen(BufferedReader in, Consumer<String> otherLines) throws IOException {
        for (Message message = read(in, otherLines); message != null; message = read(in, otherLines)) {
            inbox(message.conversation).add(message);
        }
    }

    /** Fails the calls that wait, and all later ones. */
    synchronized void end(GoalFailure failure) {
        ending = failure;
        inboxes.forEach((conversation, inbox) -> inbox.add(new Message(conversation, null, failure)));
    }

    /** Answers each of Maven's calls on a thread of its own, until the input ends. */
    void serve(BufferedReader in, Goals goals) throws IOException {
        for (Message message = read(in, line -> {}); message != null; message = read(in, line -> {})) {
            Message call = message;
            if (call.method == null) {
                inbox(call.conversation).add(call);
            } else {
                new Thread(() -> serve(call, goals), "closureguard-goal").start();
            }
        }
    }

    private void serve(Message call, Goals goals) {
        arguments(call)[0] = Proxy.newProxyInstance(
                Host.class.getClassLoader(),
                new Class<?>[] {Host.class},
                (proxy, method, arguments) -> ask(new Message(call.conversation, method.getName(), arguments), null));
        send(answer(call, Goals.class, goals));
        close(call.conversation);
    }

    private @Nullable Object ask(Message call, @Nullable Object host) {
        BlockingQueue<Message> inbox = inbox(call.conversation);
        send(call);
        try {
            Message next = inbox.take();
            while (next.method != null) {
                send(answer(next, Host.class, host));
                next = inbox.take();
            }
            if (next.content instanceof GoalFailure) {
                throw (GoalFailure) next.content;
            }
            return next.content;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw GoalFailure.internal("The analysis was interrupted");
        }
    }

    private static Message answer(Message call, Class<?> type, @Nullable Object target) {
        Object outcome;
        try {
            outcome = method(type, call).invoke(target, arguments(call));
        } catch (InvocationTargetException e) {
            Throwable thrown = e.getTargetException();
            outcome = thrown instanceof GoalFailure ? thrown : GoalFailure.unexpected(thrown);
        } catch (ReflectiveOperationException e) {
            outcome = GoalFailure.unexpected(e);
        }
        return new Message(call.conversation, null, outcome);
    }

    private static Method method(Class<?> type, Message call) throws NoSuchMethodException {
        for (Method method : type.getMethods()) {
            if (method.getName().equals(call.method)) {
                return method;
            }
        }
        throw new NoSuchMethodException(call.method);
    }

    private static Object[] arguments(Message call) {
        return call.content == null ? new Object[0] : (Object[]) call.content;
    }

    private synchronized int open() {
        int conversation = ++conversations;
        if (ending != null) {
            throw ending;
        }
        inbox(conversation);
        return conversation;
    }

    private synchronized BlockingQueue<Message> inbox(int conversation) {
        return inboxes.computeIfAbsent(conversation, number -> new LinkedBlockingQueue<>());
    }

    private synchronized void close(int conversation) {
        inboxes.remove(conversation);
    }

    private void send(Message message) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream objects = new ObjectOutputStream(bytes)) {
            objects.writeObject(message);
        } catch (IOException e) {
            throw GoalFailure.unexpected(e);
        }
        // The first line break ends whatever the JVM has begun to print.
        byte[] line = ("\n" + MARK + Base64.getEncoder().encodeToString(bytes.toByteArray()) + "\n").getBytes(US_ASCII);
        out.write(line, 0, line.length);
        out.flush();
    }

    private static @Nullable Message read(BufferedReader in, Consumer<String> otherLines) throws IOException {
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (!line.startsWith(MARK)) {
                otherLines.accept(line);
                continue;
            }
            try (ObjectInputStream objects = new ObjectInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(line.substring(MARK.length()))))) {
                return (Message) objects.readObject();
            } catch (ClassNotFoundException | IllegalArgumentException e) {
                throw new IOException(e);
            }
        }
        return null;
    }
}
