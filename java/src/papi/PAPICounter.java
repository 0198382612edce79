package papi;

/**
 * Counts one event, like a stopwatch: the value accumulates over pairs of start and stop.
 * Counters of the same event in one thread share a hardware counter. For a level, such as
 * {@code memory:::resident}, the value is the latest reading.
 *
 * <p>The {@linkplain papi package} states the rules for threads.
 */
public final class PAPICounter implements Presets, AutoCloseable {
    private static boolean rehearsed;

    private final NativeSet set;
    private final EventInfo event;
    /** Whether only the core knows how the event adds up. */
    private final boolean addsInCore;
    /** The sum of the finished intervals. */
    private long total;
    /** Why an interval is missing from the total, or null. */
    private PAPIException loss;

    /**
     * Makes a stopped counter with the value 0.
     *
     * @param preset a constant such as {@link #PAPI_TOT_INS}
     * @throws EventNotAvailException if the event cannot be counted here
     */
    public PAPICounter(int preset) {
        this(EventInfo.nameOfPreset(preset));
    }

    /**
     * Makes a stopped counter with the value 0.
     *
     * @param name a preset's, libpfm4's or perf's name for the event
     * @throws EventNotAvailException if the event cannot be counted here
     */
    public PAPICounter(String name) {
        set = NativeSet.create();
        try {
            set.add(name);
        } catch (RuntimeException e) {
            set.close();
            throw e;
        }
        event = set.events()[0];
        addsInCore = event.isSoftwareDefined();
        if (!rehearsed) {
            new PAPICounter(NativeSet.standIn(), event).rehearse();
        }
    }

    private PAPICounter(NativeSet set, EventInfo event) {
        this.set = set;
        this.event = event;
        addsInCore = false;
    }

    /**
     * Starts counting the calling thread.
     *
     * @throws TooManyCounterException if the thread's running counters leave no room
     * @throws IllegalStateException if the counter is running, or the thread is virtual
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
     * Stops counting, and adds the count since the start to the value.
     *
     * @throws PAPIException if the count was lost; the counter stops, and has no value until it
     *     is cleared
     * @throws IllegalStateException if the counter is not running
     */
    public void stop() {
        set.enter();
        try {
            int status = set.stop(1);
            if (status < 0) {
                loss = Failures.ofCounting(status);
                throw loss;
            }
            total = addsInCore ? set.accumulate(total) : event.combine(total, set.value(0));
        } finally {
            set.leave();
        }
    }

    /** Sets the value to 0. A running counter keeps running. */
    public void clear() {
        set.enter();
        try {
            if (set.running()) {
                set.reset();
            }
            total = 0;
            loss = null;
        } finally {
            set.leave();
        }
    }

    /**
     * Tells any thread whether the counter runs.
     *
     * @return true between start and stop
     */
    public boolean running() {
        return set.running();
    }

    /**
     * Reads the counter, whether it runs or not.
     *
     * @return the events counted since it was made or cleared; a real number is rounded
     * @throws PAPIException if some of the count was lost
     */
    public long getCounterValue() {
        set.enter();
        try {
            long bits = value();
            return addsInCore || event.isReal()
                    ? new EventCount(event.renewed(), bits, 1).value()
                    : bits;
        } finally {
            set.leave();
        }
    }

    /** Stops the counter and frees what it holds. Closing it again does nothing. */
    @Override
    public void close() {
        set.close();
    }

    /** Gives the event's name and the value, or the reason why the caller cannot have it. */
    @Override
    public String toString() {
        return event.name() + ": "
                + set.describe(() -> new EventCount(event.renewed(), value(), 1).describeBriefly());
    }

    /** See {@link NativeSet#standIn}. */
    private void rehearse() {
        start();
        getCounterValue();
        clear();
        stop();
        rehearsed = true;
    }

    private long value() {
        if (loss != null) {
            throw new PAPIException(loss.code(), loss.getMessage());
        }
        if (!set.running()) {
            return total;
        }
        if (addsInCore) {
            total = set.accumulate(total);
            return total;
        }
        Failures.check(set.read());
        return event.combine(total, set.value(0));
    }
}
