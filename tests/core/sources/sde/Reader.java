import papi.Counts;
import papi.EventSet;
import papi.PAPICounter;

/** Reads the events of the plugin that its argument names, which is loaded after libpapi. */
final class Reader {
    private static final String WORK = "sde:::shared::work";
    private static final String HALF = "sde:::shared::half";
    private static final String LOADS = "sde:::shared::loads";

    private Reader() {
    }

    public static void main(String[] arguments) {
        try (EventSet set = new EventSet(WORK); EventSet early = new EventSet(HALF, LOADS);
                PAPICounter earlyCounter = new PAPICounter(HALF)) {
            earlyCounter.start();
            earlyCounter.stop();
            System.load(arguments[0]);
            set.add(HALF);
            set.start();
            early.start();
            work();
            work();
            Counts counts = set.stopCounts();
            System.out.println("work " + counts.get(WORK).value() + ", half "
                + counts.get(HALF).doubleValue());
            System.out.println("added early " + early.readCounts().get(HALF).doubleValue());

            long[] sums = new long[2];
            early.accum(sums);
            work();
            early.accum(sums);
            System.out.println("sums " + Double.longBitsToDouble(sums[0]) + " " + sums[1]);

            countFourTimes(earlyCounter);
        }
        try (PAPICounter counter = new PAPICounter(HALF)) {
            countFourTimes(counter);
        }
    }

    private static void countFourTimes(PAPICounter counter) {
        StringBuilder values = new StringBuilder("counter");
        for (int i = 0; i < 4; i++) {
            counter.start();
            work();
            values.append(' ').append(counter.getCounterValue());
            counter.stop();
        }
        System.out.println(values + ", " + counter);
    }

    private static native void work();
}
