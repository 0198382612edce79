import papi.EventSet;

/** Counts the events named on the command line while an array is filled and summed. */
public final class Count {
    private static final int LENGTH = 4_194_304;

    private Count() {
    }

    public static void main(String[] names) {
        try (EventSet events = new EventSet(names)) {
            events.start();
            double sum = fillAndSum();
            long[] counts = events.stop();

            if (sum != (LENGTH - 1.0) * LENGTH / 2) {
                throw new AssertionError("wrong sum: " + sum);
            }
            for (int i = 0; i < names.length; i++) {
                System.out.println(names[i] + " " + counts[i]);
            }
        }
    }

    private static double fillAndSum() {
        double[] array = new double[LENGTH];
        for (int i = 0; i < LENGTH; i++) {
            array[i] = i;
        }
        double sum = 0;
        for (double element : array) {
            sum += element;
        }
        return sum;
    }
}
