package papi;

import java.lang.ref.Cleaner;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Owns one of the core's event sets, until it is closed or unreachable. The core judges each
 * mistake, so that its cause reads as it does in C.
 *
 * <p>Calls belong between {@link #enter} and {@link #leave}, except for {@link #running},
 * {@link #describe} and {@link #close}. Those that yield counts return the core's status and leave
 * the counts for {@link #value}, since a failure may still have some.
 *
 * <p>Whatever runs after the core's start or before its stop is counted, at first in the
 * interpreter, where each call takes about 100 instructions. Those paths therefore make few calls.
 */
final class NativeSet extends ThreadGuard {
    /** For a stop that fills no array of the program's. */
    static final int AMPLE_ROOM = Integer.MAX_VALUE;

    private static final Cleaner CLEANER = Cleaner.create();
    private static final int INITIAL_ROOM = 8;

    /** Whose work the set counts. */
    private enum Target { STARTING_THREAD, ALL_THREADS, ATTACHED }

    private final int handle;
    private final Cleaner.Cleanable destruction;
    private EventInfo[] events = {};
    private ResultBuffer results;
    private long countsAddress;
    private Target target = Target.STARTING_THREAD;
    /** Null unless the set is attached to a whole process. */
    private AttachedProcess process;
    private boolean multiplexed;
    private volatile boolean runsWithoutOwner;

    private NativeSet(boolean real) {
        NativeLibrary.load();
        makeRoom(INITIAL_ROOM);
        int created = real ? Failures.check(Native.create()) : Native.NO_SET;
        handle = created;
        destruction = real ? CLEANER.register(this, () -> Native.destroy(created)) : null;
    }

    static NativeSet create() {
        return new NativeSet(true);
    }

    /**
     * Returns a set that goes through the motions without reaching the core. The JVM links each
     * call when it first runs, for thousands of instructions. A rehearsal with this set keeps that
     * out of the program's first measurement.
     */
    static NativeSet standIn() {
        NativeSet set = new NativeSet(false);
        // A virtual thread may be rehearsing, so start takes no owner. An owner's way in is here.
        set.target = Target.ALL_THREADS;
        set.enter();
        set.setOwner(Thread.currentThread());
        set.enter();
        set.setOwner(null);
        set.leave();
        return set;
    }

    boolean running() {
        return runsWithoutOwner || hasOwner();
    }

    /** The caller must not change the array. */
    EventInfo[] events() {
        return events;
    }

    void add(String name) {
        int code = EventInfo.codeOf(name);
        if (events.length == results.room()) {
            makeRoom(2 * events.length);
        }
        int status = Native.add(handle, code);
        // The core has one code for a second copy and for a lack of counters.
        if (status == Constants.PAPI_ECNFLCT
                && Arrays.stream(events).anyMatch(event -> event.code() == code)) {
            throw Failures.wrongArgument();
        }
        Failures.check(status);
        forgetThreads();
        try {
            EventInfo[] longer = Arrays.copyOf(events, events.length + 1);
            longer[events.length] = new EventInfo(name, code);
            events = longer;
        } catch (RuntimeException | Error e) {
            // The core must not write more counts than there are events here.
            Native.remove(handle, code);
            throw e;
        }
    }

    void remove(String name) {
        int code = EventInfo.codeOf(name);
        EventInfo[] others = Arrays.stream(events).filter(event -> event.code() != code)
                .toArray(EventInfo[]::new);
        Failures.checkArgument(Native.remove(handle, code));
        events = others;
        forgetThreads();
    }

    void multiplex() {
        Failures.check(Native.multiplex(handle));
        multiplexed = true;
        forgetThreads();
    }

    void countAllThreads() {
        refuseTarget(Target.ATTACHED);
        Failures.check(Native.countAllThreads(handle));
        target = Target.ALL_THREADS;
    }

    void attachThread(long tid) {
        refuseTarget(Target.ATTACHED);
        refuseTarget(Target.ALL_THREADS);
        Failures.checkArgument(Native.attach(handle, tid));
        target = Target.ATTACHED;
    }

    void attachProcess(long pid) {
        attachThread(pid);
        int status = Native.inherit(handle);
        if (status < 0) {
            RuntimeException failure = Failures.of(status);
            Native.detach(handle);
            target = Target.STARTING_THREAD;
            throw failure;
        }
        process = new AttachedProcess(pid, handle);
        CLEANER.register(this, process::forgetThreads);
    }

    void start() {
        if (running()) {
            throw Failures.of(Native.start(handle));
        }
        // Beforehand, to keep it out of the counts.
        setRunning(true);
        boolean started = false;
        try {
            if (process != null && events.length > 0) {
                process.start(events, multiplexed);
            } else {
                int status = Native.start(handle);
                if (status < 0) {
                    throw events.length == 0 ? Failures.wrongState() : Failures.of(status);
                }
            }
            started = true;
        } finally {
            if (!started) {
                setRunning(false);
            }
        }
    }

    /** Stops a running set whatever the status, if the caller has room for its counts. */
    int stop(int room) {
        if (room < events.length) {
            requireRoom(room);
        }
        if (process != null && running()) {
            process.stop();
            setRunning(false);
            return read();
        }
        int status = Native.stop(handle, countsAddress);
        if (status == Constants.PAPI_ENOTRUN) {
            throw Failures.wrongState();
        }
        setRunning(false);
        return status;
    }

    int read() {
        return addsUpThreads() ? process.read(results, false) : Native.read(handle, countsAddress);
    }

    /** Resets a running set. Its values are then these sums with its counts added. */
    int accumulate(long[] sums) {
        if (!running()) {
            // The core would accept this call, so a stop has to give the cause.
            throw Failures.of(Native.stop(handle, countsAddress));
        }
        if (addsUpThreads()) {
            int status = process.read(results, true);
            for (int i = 0; i < events.length; i++) {
                results.setCount(i, events[i].combine(sums[i], results.count(i)));
            }
            return status;
        }
        // Only the core knows how an event adds up that was registered after it was added.
        for (int i = 0; i < events.length; i++) {
            results.setCount(i, sums[i]);
        }
        return Native.accum(handle, countsAddress);
    }

    /** The same for a set of one event, which may be stopped. Returns the new sum. */
    long accumulate(long sum) {
        results.setCount(0, sum);
        Failures.check(Native.accum(handle, countsAddress));
        return results.count(0);
    }

    void reset() {
        if (addsUpThreads()) {
            process.reset();
        } else {
            Failures.check(Native.reset(handle));
        }
    }

    void requireRoom(int room) {
        if (room < events.length) {
            Failures.checkArgument(Native.checkRoom(handle, room));
        }
    }

    long value(int index) {
        return results.count(index);
    }

    double[] coverage() {
        if (addsUpThreads()) {
            return process.coverage();
        }
        double[] shares = new double[events.length];
        if (shares.length > 0) {
            Failures.check(results.takeCoverage(handle));
        }
        for (int i = 0; i < shares.length; i++) {
            shares[i] = results.share(i);
        }
        return shares;
    }

    /** Returns the text of the counts, or why there are none: any thread may call toString. */
    String describe(Supplier<String> counts) {
        Thread owner = tryEnter();
        if (owner != null) {
            return "running in thread \"" + owner.getName() + '"';
        }
        try {
            return closed() ? "closed" : counts.get();
        } catch (PAPIException e) {
            return e.getMessage();
        } finally {
            leave();
        }
    }

    void close() {
        enterToClose();
        try {
            setRunning(false);
            forgetThreads();
            destruction.clean();
        } finally {
            leave();
        }
    }

    private void setRunning(boolean running) {
        if (target != Target.STARTING_THREAD) {
            runsWithoutOwner = running;
        } else if (running && inVirtualThread()) {
            throw new IllegalStateException("A virtual thread cannot count its own events: use a"
                    + " platform thread, or an EventSet that counts allThreads()");
        } else {
            setOwner(running ? Thread.currentThread() : null);
        }
    }

    private void makeRoom(int count) {
        results = new ResultBuffer(count);
        countsAddress = results.countsAddress();
    }

    private boolean addsUpThreads() {
        return process != null && process.hasThreads();
    }

    /** A change discards a set's counts, and so must discard those of the other threads. */
    private void forgetThreads() {
        if (process != null) {
            process.forgetThreads();
        }
    }

    /** If the set runs, the core refuses the change anyway. */
    private void refuseTarget(Target refused) {
        if (target == refused && !running()) {
            throw new IllegalStateException("The set "
                    + (target == Target.ATTACHED ? "is attached" : "counts all threads")
                    + " already. Make another set to count something else.");
        }
    }
}
