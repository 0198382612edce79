import papi.Counts;
import papi.EventSet;

/** Reads the events of the plugin that its argument names, which is loaded after libpapi. */
final class Reader {
    private Reader() {
    }

    public static void main(String[] arguments) {
        try (EventSet set = new EventSet("sde:::shared::work")) {
            System.load(arguments[0]);
            set.add("sde:::shared::half");
            set.start();
            work();
            work();
            Counts counts = set.stopCounts();
            System.out.println("work " + counts.get("sde:::shared::work").value() + ", half "
                + counts.get("sde:::shared::half").doubleValue());
        }
    }

    private static native void work();
}
