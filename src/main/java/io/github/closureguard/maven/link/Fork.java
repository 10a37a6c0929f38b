package io.github.closureguard.maven.link;

import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Has the goals' work done in one other JVM, which starts at the first call and serves all that follow. A Maven daemon
 * outlives its builds and tells a plugin nothing when one ends, so a JVM that lies idle is stopped.
 */
public final class Fork implements InvocationHandler {
    private final List<String> command = new ArrayList<>();
    private final Duration idleLimit;
    private @Nullable ForkedJvm jvm;
    private @Nullable Timer idleTimer;
    private int runningCalls;

    private Fork(List<String> javaWithOptions, List<File> jars, Duration idleLimit) {
        List<String> paths = jars.stream().map(File::getPath).collect(Collectors.toList());
        command.addAll(javaWithOptions);
        command.add("-cp");
        command.add(String.join(File.pathSeparator, paths));
        command.add(ForkMain.class.getName());
        command.addAll(paths);
        this.idleLimit = idleLimit;
    }

    /** The goals of the plugin whose class path is {@code jars}. */
    public static Goals goals(List<String> javaWithOptions, List<File> jars, Duration idleLimit) {
        return (Goals) Proxy.newProxyInstance(
                Goals.class.getClassLoader(), new Class<?>[] {Goals.class}, new Fork(javaWithOptions, jars, idleLimit));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments)
            throws ReflectiveOperationException {
        if (method.getDeclaringClass() == Object.class) {
            return method.invoke(this, arguments);
        }
        if (method.getName().equals("close")) {
            stopIfIdle();
            return null;
        }
        Link link = enter();
        try {
            link.call(method.getName(), arguments);
            return null;
        } finally {
            leave();
        }
    }

    private synchronized Link enter() {
        cancelTimer();
        if (jvm == null || !jvm.isAlive()) {
            jvm = new ForkedJvm(command);
        }
        runningCalls++;
        return jvm.link();
    }

    private synchronized void leave() {
        if (--runningCalls == 0) {
            idleTimer = new Timer("closureguard-idle", true);
            idleTimer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            stopIfIdle();
                        }
                    },
                    idleLimit.toMillis());
        }
    }

    private synchronized void stopIfIdle() {
        cancelTimer();
        if (jvm != null && runningCalls == 0) {
            jvm.stop();
            jvm = null;
        }
    }

    private void cancelTimer() {
        if (idleTimer != null) {
            idleTimer.cancel();
            idleTimer = null;
        }
    }
}
