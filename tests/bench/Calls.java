import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import papi.EventSet;
import papi.PAPICounter;

/** Prints what the calls on a set of the named events cost, in nanoseconds and in bytes. */
public final class Calls {
    private static final int CALLS_PER_BATCH = 500;
    private static final int ALLOCATION_BATCHES = 20;
    /** Long enough for the JIT compiler to finish and for a busy machine to have a quiet moment. */
    private static final long NANOS_PER_FIGURE = 1_000_000_000;

    private Calls() {
    }

    public static void main(String[] names) {
        long[] counts = new long[names.length];
        try (EventSet set = new EventSet(names)) {
            Runnable reads = () -> read(set, counts);
            set.start();
            report("java.read", bestNanos(reads));
            set.stop(counts);
            report("java.start_stop", bestNanos(() -> startAndStop(set, counts)));
            // No system call is made here, so the difference from C is the cost of the binding.
            report("java.read_stopped", bestNanos(reads));
            try (PAPICounter counter = new PAPICounter(names[0])) {
                report("java.bytes_per_call", bytesPerCall(set, counter, counts));
            }
        }
    }

    private static void read(EventSet set, long[] counts) {
        for (int i = 0; i < CALLS_PER_BATCH; i++) {
            set.read(counts);
        }
    }

    private static void startAndStop(EventSet set, long[] counts) {
        for (int i = 0; i < CALLS_PER_BATCH; i++) {
            set.start();
            set.stop(counts);
        }
    }

    private static double bestNanos(Runnable batch) {
        long best = Long.MAX_VALUE;
        long first = System.nanoTime();
        while (System.nanoTime() - first < NANOS_PER_FIGURE) {
            long begin = System.nanoTime();
            batch.run();
            best = Math.min(best, System.nanoTime() - begin);
        }
        return (double) best / CALLS_PER_BATCH;
    }

    private static double bytesPerCall(EventSet set, PAPICounter counter, long[] counts) {
        Runnable[] calls = {
            set::start, () -> set.read(counts), () -> set.accum(counts), set::reset,
            () -> set.stop(counts),
            counter::start, counter::getCounterValue, counter::clear, counter::stop,
        };
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long best = Long.MAX_VALUE;
        for (int batch = 0; batch < ALLOCATION_BATCHES; batch++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < CALLS_PER_BATCH; i++) {
                for (Runnable call : calls) {
                    call.run();
                }
            }
            best = Math.min(best, threads.getCurrentThreadAllocatedBytes() - before);
        }
        return (double) best / (CALLS_PER_BATCH * calls.length);
    }

    private static void report(String name, double figure) {
        System.out.printf(Locale.ROOT, "%s %.1f%n", name, figure);
    }
}
