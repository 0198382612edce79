package ti.lang;

/** A wall-clock stopwatch for one thread. The time accumulates over pairs of start and stop. */
public final class Timer {
    private long finishedNanos;
    private long startNanos;
    private boolean running;

    /** Makes a stopped timer at zero. */
    public Timer() {
    }

    /** Starts the timer, unless it is running. */
    public void start() {
        if (!running) {
            running = true;
            startNanos = System.nanoTime();
        }
    }

    /** Stops the timer, if it is running. */
    public void stop() {
        finishedNanos = nanos();
        running = false;
    }

    /** Sets the time to zero. A running timer keeps running. */
    public void reset() {
        finishedNanos = 0;
        startNanos = System.nanoTime();
    }

    /**
     * Reads the timer, whether it runs or not.
     *
     * @return the time in seconds
     */
    public double secs() {
        return nanos() / 1e9;
    }

    /**
     * Reads the timer, whether it runs or not.
     *
     * @return the time in milliseconds
     */
    public double millis() {
        return nanos() / 1e6;
    }

    /**
     * Reads the timer, whether it runs or not.
     *
     * @return the time in microseconds
     */
    public double micros() {
        return nanos() / 1e3;
    }

    private long nanos() {
        return running ? finishedNanos + (System.nanoTime() - startNanos) : finishedNanos;
    }
}
