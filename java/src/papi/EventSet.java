package papi;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/**
 * Counts several events over the same stretch of code. Each start counts from zero.
 *
 * <pre>{@code
 * try (EventSet set = new EventSet("PAPI_TOT_INS", "page-faults")) {
 *     set.start();
 *     work();
 *     System.out.println(set.stopCounts().get("page-faults").value());
 * }
 * }</pre>
 *
 * <p>Counts come by name in {@link Counts}, or in an array in the order of {@link #events}. The
 * methods that take an array allocate nothing, and throw {@link IllegalArgumentException} if it is
 * too short. In an array, a {@linkplain EventInfo#isReal real} value is the bits of a double.
 * Whatever yields counts throws a {@link PAPIException} rather than give one that was
 * not measured:
 * <ul>
 * <li>{@link ErrorCode#PAPI_ECLOST}: the counters were taken away. The array is left as it was.
 * <li>{@link ErrorCode#PAPI_PARTIAL}: a multiplexed event never had a turn, or a user's formula has
 *     no value. The call took effect, and the array is good for each event whose {@link #coverage}
 *     is above 0. With {@link Counts}, only asking for the missing value throws.
 * </ul>
 *
 * <p>Only a stopped set can be changed or started. The {@linkplain papi package} states the rules
 * for threads.
 */
public final class EventSet implements AutoCloseable {
    private static boolean rehearsed;

    private final NativeSet set;

    /**
     * Makes a stopped set.
     *
     * @param names its first events, if any, as for {@link #add(String)}
     */
    public EventSet(String... names) {
        this(NativeSet.create());
        if (!rehearsed) {
            rehearse();
        }
        try {
            for (String name : names) {
                add(name);
            }
        } catch (RuntimeException e) {
            set.close();
            throw e;
        }
    }

    private EventSet(NativeSet set) {
        this.set = set;
    }

    /**
     * Appends an event.
     *
     * @param name a preset's, libpfm4's or perf's name for it
     * @throws EventNotAvailException if the event cannot be counted here
     * @throws TooManyCounterException if the set would not fit on the machine's counters
     * @throws IllegalArgumentException if the event is in the set already
     */
    public void add(String name) {
        change(() -> set.add(name));
    }

    /**
     * Appends an event, as {@link #add(String)} does.
     *
     * @param preset a constant of {@link Presets}
     */
    public void add(int preset) {
        add(EventInfo.nameOfPreset(preset));
    }

    /**
     * Removes an event. Those after it move up.
     *
     * @param name the event's name
     * @throws IllegalArgumentException if the event is not in the set
     */
    public void remove(String name) {
        change(() -> set.remove(name));
    }

    /**
     * Removes an event, as {@link #remove(String)} does.
     *
     * @param preset a constant of {@link Presets}
     */
    public void remove(int preset) {
        remove(EventInfo.nameOfPreset(preset));
    }

    /**
     * Lets the events take turns on the counters, so that more can be added than fit at once.
     * A count is then an estimate, scaled up from the share of time that {@link #coverage} gives.
     */
    public void multiplex() {
        change(set::multiplex);
    }

    /**
     * Makes the set count all threads of this process, as a parallel stream or an executor needs.
     * That includes the JVM's own threads, and those that begin or end while the set runs. Any
     * thread may then use the set, even a virtual one.
     *
     * @throws IllegalStateException if the set is attached
     */
    public void allThreads() {
        change(set::countAllThreads);
    }

    /**
     * Makes the set count another process: every thread that it has at the start, and all threads
     * and child processes that those create afterwards. Children that it has before the start are
     * left out. Any thread may then use the set, and the counts outlive the process.
     *
     * @param pid the process's id, such as {@link Process#pid}
     * @throws IllegalArgumentException if there is no such process
     * @throws EventNotAvailException if this user may not count it
     * @throws IllegalStateException if the set is attached already, or counts all threads
     */
    public void attach(long pid) {
        change(() -> set.attachProcess(pid));
    }

    /**
     * Makes the set count one thread of any process, and nothing that this thread creates.
     * Otherwise it is like {@link #attach}.
     *
     * @param tid the kernel's id of the thread, as in {@code /proc/PID/task}, which is not Java's
     */
    public void attachThread(long tid) {
        change(() -> set.attachThread(tid));
    }

    /**
     * Lists the events.
     *
     * @return an unmodifiable copy of their names, spelt as they were added
     */
    public List<String> events() {
        set.enter();
        try {
            return Arrays.stream(set.events()).map(EventInfo::name).toList();
        } finally {
            set.leave();
        }
    }

    /**
     * Starts counting from zero. The set counts the calling thread, unless it was told otherwise.
     *
     * @throws IllegalStateException if the set is empty or running, or would count a virtual thread
     * @throws TooManyCounterException if the thread's running counters leave no room
     */
    public void start() {
        set.enter();
        try {
            set.start();
        } finally {
            set.leave();
        }
    }

    /**
     * Stops a running set, even if there are no counts to give.
     *
     * @return the counts
     */
    public long[] stop() {
        set.enter();
        try {
            return toArray(set.stop(NativeSet.AMPLE_ROOM));
        } finally {
            set.leave();
        }
    }

    /**
     * Stops a running set, even if there are no counts to give.
     *
     * @param counts receives the counts
     */
    public void stop(long[] counts) {
        set.enter();
        try {
            deliver(set.stop(counts.length), counts);
        } finally {
            set.leave();
        }
    }

    /**
     * Stops a running set, even if there are no counts to give.
     *
     * @return the counts by name
     */
    public Counts stopCounts() {
        set.enter();
        try {
            return toCounts(set.stop(NativeSet.AMPLE_ROOM));
        } finally {
            set.leave();
        }
    }

    /**
     * Reads the set without disturbing it.
     *
     * @return the counts so far by name, or the final ones of a stopped set
     */
    public Counts readCounts() {
        set.enter();
        try {
            return toCounts(set.read());
        } finally {
            set.leave();
        }
    }

    /**
     * Reads the set without disturbing it.
     *
     * @return the counts so far, or the final ones of a stopped set
     */
    public long[] read() {
        set.enter();
        try {
            return toArray(set.read());
        } finally {
            set.leave();
        }
    }

    /**
     * Reads the set without disturbing it.
     *
     * @param counts receives the counts so far, or the final ones of a stopped set
     */
    public void read(long[] counts) {
        set.enter();
        try {
            set.requireRoom(counts.length);
            deliver(set.read(), counts);
        } finally {
            set.leave();
        }
    }

    /**
     * Reads and resets a running set, losing no event in between.
     *
     * @param sums the counts are added to these, except that a level or a ratio replaces its
     *     element
     */
    public void accum(long[] sums) {
        set.enter();
        try {
            set.requireRoom(sums.length);
            deliver(set.accumulate(sums), sums);
        } finally {
            set.leave();
        }
    }

    /** Sets the counts to 0. A running set keeps running. */
    public void reset() {
        set.enter();
        try {
            set.reset();
        } finally {
            set.leave();
        }
    }

    /**
     * Tells measured counts from scaled ones.
     *
     * @return for each event, the share of the time since the start or reset for which it held a
     *     counter: 1 if it was measured throughout, 0 if it never ran
     */
    public double[] coverage() {
        set.enter();
        try {
            return set.coverage();
        } finally {
            set.leave();
        }
    }

    /**
     * Tells any thread whether the set runs.
     *
     * @return true between start and stop
     */
    public boolean running() {
        return set.running();
    }

    /** Stops the set and frees what it holds. Closing it again does nothing. */
    @Override
    public void close() {
        set.close();
    }

    /** Gives each event's count, marked if it is scaled, or why the caller cannot have them. */
    @Override
    public String toString() {
        return "EventSet[" + set.describe(this::describeCounts) + ']';
    }

    /** See {@link NativeSet#standIn}. */
    private static void rehearse() {
        EventSet standIn = new EventSet(NativeSet.standIn());
        long[] none = {};
        standIn.start();
        standIn.read(none);
        standIn.accum(none);
        standIn.reset();
        standIn.stop(standIn.read());
        standIn.start();
        standIn.stop();
        standIn.start();
        standIn.readCounts();
        standIn.stopCounts();
        rehearsed = true;
    }

    private void change(Runnable action) {
        set.enter();
        try {
            action.run();
        } finally {
            set.leave();
        }
    }

    private String describeCounts() {
        StringJoiner text = new StringJoiner(", ");
        for (EventCount count : toCounts(set.read())) {
            text.add(count.name() + ": " + count.describeBriefly());
        }
        return text.toString();
    }

    /** Takes the status so as to allocate after the core's call, outside the counts. */
    private long[] toArray(int status) {
        long[] counts = new long[set.events().length];
        deliver(status, counts);
        return counts;
    }

    private void deliver(int status, long[] counts) {
        if (Failures.hasCounts(status)) {
            for (int i = 0, count = set.events().length; i < count; i++) {
                counts[i] = set.value(i);
            }
        }
        Failures.check(status);
    }

    /**
     * The values of a running set are older than its coverage. One that was scaled is then still
     * marked so, but an event may have had its first turn in between. A partial read is therefore
     * repeated after a look at which events have run.
     */
    private Counts toCounts(int status) {
        double[] earlierShares = status == Constants.PAPI_PARTIAL ? set.coverage() : null;
        int latest = earlierShares == null ? status : set.read();
        if (!Failures.hasCounts(latest)) {
            throw Failures.of(latest);
        }
        EventInfo[] events = set.events();
        double[] shares = set.coverage();
        EventCount[] counts = new EventCount[events.length];
        for (int i = 0; i < counts.length; i++) {
            boolean missing = earlierShares != null && earlierShares[i] == 0;
            counts[i] = new EventCount(events[i].renewed(), set.value(i), missing ? 0 : shares[i]);
        }
        return new Counts(counts);
    }
}
