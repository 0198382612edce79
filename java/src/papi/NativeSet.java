package papi;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Owns one of the core's event sets, until it is closed or unreachable.
 *
 * <p>Calls belong between {@link #enter} and {@link #leave}, except for {@link #running},
 * {@link #describe} and {@link #close}. Those that yield counts return the core's status and leave
 * the counts for {@link #value}, since a failure may still have some.
 */
final class NativeSet {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int INITIAL_ROOM = 8;

    private final ThreadGuard guard = new ThreadGuard();
    private final List<Event> events = new ArrayList<>();
    private final int handle;
    private final Cleaner.Cleanable destruction;
    private ByteBuffer results;
    private long resultsAddress;
    private boolean closed;

    NativeSet() {
        ThreadGuard.refuseVirtualThread();
        NativeLibrary.load();
        makeRoom(INITIAL_ROOM);
        int created = Failures.check(Native.create());
        handle = created;
        destruction = CLEANER.register(this, () -> Native.destroy(created));
    }

    void enter() {
        ThreadGuard.refuseVirtualThread();
        guard.enter();
        if (closed) {
            guard.leave();
            throw new IllegalStateException("The counter is closed");
        }
    }

    void leave() {
        guard.leave();
        // The core needs only the handle, so the cleaner could otherwise run during a call.
        Reference.reachabilityFence(this);
    }

    boolean running() {
        return guard.running();
    }

    int size() {
        return events.size();
    }

    String name(int index) {
        return events.get(index).toString();
    }

    String label(int index) {
        return Native.label(events.get(index).code());
    }

    void add(Event event) {
        requireStopped();
        // The core has one code for this and for a lack of counters.
        if (events.contains(event)) {
            throw new IllegalArgumentException(event + " is in the set already");
        }
        if (size() * Long.BYTES == results.capacity()) {
            makeRoom(2 * size());
        }
        events.add(event);
        int status = Native.add(handle, event.code());
        if (status < 0) {
            events.remove(event);
            throw Failures.of(status);
        }
    }

    void remove(Event event) {
        requireStopped();
        if (!events.contains(event)) {
            throw new IllegalArgumentException(event + " is not in the set");
        }
        Failures.check(Native.remove(handle, event.code()));
        events.remove(event);
    }

    void multiplex() {
        requireStopped();
        Failures.check(Native.multiplex(handle));
    }

    void start() {
        requireStopped();
        if (events.isEmpty()) {
            throw new IllegalStateException("The set is empty: add an event first");
        }
        Failures.check(Native.start(handle));
        guard.setRunning(true);
    }

    /** Stops the set whatever the status. */
    int stop() {
        requireRunning();
        int status = Native.stop(handle, resultsAddress);
        guard.setRunning(false);
        return status;
    }

    int read() {
        return Native.read(handle, resultsAddress);
    }

    int readAndReset() {
        requireRunning();
        for (int i = 0; i < size(); i++) {
            results.putLong(i * Long.BYTES, 0);
        }
        return Native.accum(handle, resultsAddress);
    }

    void reset() {
        Failures.check(Native.reset(handle));
    }

    long value(int index) {
        return results.getLong(index * Long.BYTES);
    }

    /** Overwrites the counts. */
    double[] coverage() {
        Failures.check(Native.coverage(handle, resultsAddress));
        double[] shares = new double[size()];
        results.asDoubleBuffer().get(shares);
        return shares;
    }

    /** Returns the text of the counts, or why there are none: any thread may call toString. */
    String describe(Supplier<String> counts) {
        Thread counted = guard.tryEnter();
        if (counted != null) {
            return "running in thread \"" + counted.getName() + '"';
        }
        try {
            return closed ? "closed" : counts.get();
        } catch (PAPIException e) {
            return e.getMessage();
        } finally {
            leave();
        }
    }

    void close() {
        guard.enterToClose();
        try {
            closed = true;
            guard.setRunning(false);
            destruction.clean();
        } finally {
            leave();
        }
    }

    private void makeRoom(int count) {
        results = ByteBuffer.allocateDirect(count * Long.BYTES).order(ByteOrder.nativeOrder());
        resultsAddress = Native.address(results);
    }

    private void requireStopped() {
        if (running()) {
            throw new IllegalStateException("The counter is running: stop it first");
        }
    }

    private void requireRunning() {
        if (!running()) {
            throw new IllegalStateException("The counter is not running: start it first");
        }
    }
}
