package papi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Admits one thread at a time to a set: for a call while it is stopped, and from start to stop
 * while it runs. Without it, a race in Java could corrupt the core's memory.
 *
 * <p>A monitor would cost two atomic operations a call. This costs one, and none while running.
 */
final class ThreadGuard {
    /** Null before Java 19. */
    private static final MethodHandle IS_VIRTUAL = findIsVirtual();

    private final AtomicReference<Thread> holder = new AtomicReference<>();
    /** The holder while the set runs, otherwise null. */
    private final AtomicReference<Thread> counted = new AtomicReference<>();

    /** The kernel counts the carrier of a virtual thread, which changes and is shared. */
    static void refuseVirtualThread() {
        if (IS_VIRTUAL != null && isVirtual(Thread.currentThread())) {
            throw new IllegalStateException(
                    "A virtual thread cannot count events: use a platform thread");
        }
    }

    /** Waits for another thread's call to end. Returns null, or else the thread being counted. */
    Thread tryEnter() {
        Thread caller = Thread.currentThread();
        if (holder.getPlain() == caller) {
            return null;
        }
        while (!holder.compareAndSet(null, caller)) {
            Thread other = counted.get();
            if (other != null) {
                return other;
            }
            Thread.yield();
        }
        return null;
    }

    void enter() {
        Thread other = tryEnter();
        if (other != null) {
            throw wrongThread(other);
        }
    }

    /** As {@link #enter}, but takes over from a thread that ended while it was being counted. */
    void enterToClose() {
        for (Thread other = tryEnter(); other != null; other = tryEnter()) {
            if (other.isAlive()) {
                throw wrongThread(other);
            }
            if (counted.compareAndSet(other, null)) {
                holder.set(Thread.currentThread());
            }
        }
    }

    void leave() {
        if (counted.getPlain() == null) {
            holder.setRelease(null);
        }
    }

    /** Only for the thread that has entered. */
    void setRunning(boolean running) {
        counted.setRelease(running ? Thread.currentThread() : null);
    }

    boolean running() {
        return counted.getAcquire() != null;
    }

    private static IllegalStateException wrongThread(Thread counted) {
        return new IllegalStateException("Counting was started by thread \"" + counted.getName()
                + "\", and no other may use the counter until that thread stops it");
    }

    private static MethodHandle findIsVirtual() {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(Thread.class, "isVirtual", MethodType.methodType(boolean.class));
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    private static boolean isVirtual(Thread thread) {
        try {
            return (boolean) IS_VIRTUAL.invokeExact(thread);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError("Thread.isVirtual has no checked exception", e);
        }
    }
}
