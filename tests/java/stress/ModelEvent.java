package stress;

import java.util.function.LongSupplier;

/**
 * An event, with two running totals for one thread that owe nothing to the library. The floor is
 * what the workloads are known to have caused; the ceiling also has whatever the JVM may add.
 */
final class ModelEvent {
    private final String name;
    private final boolean takesSlot;
    private final LongSupplier ceiling;
    private long floor;

    /** The ceiling is null for an event that only the workloads cause. */
    ModelEvent(String name, boolean takesSlot, LongSupplier ceiling) {
        this.name = name;
        this.takesSlot = takesSlot;
        this.ceiling = ceiling;
    }

    String name() {
        return name;
    }

    boolean takesSlot() {
        return takesSlot;
    }

    void happened(long times) {
        floor += times;
    }

    long floor() {
        return floor;
    }

    long ceiling() {
        return ceiling == null ? floor : ceiling.getAsLong();
    }
}
