package stress;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.Checks.assertBetween;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import papi.ErrorCode;
import papi.EventSet;
import papi.PAPIException;

/** An event set beside what is expected of it. Every count that it yields is checked. */
final class ModelSet {
    private final EventSet set = new EventSet();
    private final List<ModelEvent> events = new ArrayList<>();
    private final boolean slotsRotate;
    private boolean multiplexed;
    private long[] floors;
    private long[] ceilings;

    ModelSet(boolean slotsRotate) {
        this.slotsRotate = slotsRotate;
    }

    List<ModelEvent> events() {
        return events;
    }

    List<ModelEvent> slotTakers() {
        return events.stream().filter(ModelEvent::takesSlot).toList();
    }

    boolean multiplexed() {
        return multiplexed;
    }

    boolean takesTurns() {
        return multiplexed && slotsRotate && !slotTakers().isEmpty();
    }

    boolean running() {
        return set.running();
    }

    void add(ModelEvent event) {
        set.add(event.name());
        events.add(event);
    }

    void remove(ModelEvent event) {
        set.remove(event.name());
        events.remove(event);
        assertEquals(events.stream().map(ModelEvent::name).toList(), set.events());
    }

    void multiplex() {
        set.multiplex();
        multiplexed = true;
    }

    void start() {
        markZero();
        set.start();
    }

    void reset() {
        markZero();
        set.reset();
    }

    void read() {
        check(set::read);
    }

    void stop() {
        check(set::stop);
    }

    /** Not for scaled counts, whose coverage is gone once they have been reset. */
    void accum() {
        long[] nextCeilings = events.stream().mapToLong(ModelEvent::ceiling).toArray();
        check(set::accum);
        markZero();
        ceilings = nextCeilings;
    }

    void close() {
        set.close();
    }

    private void markZero() {
        floors = events.stream().mapToLong(ModelEvent::floor).toArray();
        ceilings = events.stream().mapToLong(ModelEvent::ceiling).toArray();
    }

    private void check(Consumer<long[]> call) {
        long[] counts = new long[events.size()];
        boolean scaled = takesTurns();
        boolean partial = false;
        try {
            call.accept(counts);
        } catch (PAPIException e) {
            assertTrue(scaled && e.code() == ErrorCode.PAPI_PARTIAL, e::toString);
            partial = true;
        }
        double[] shares = scaled ? set.coverage() : null;
        for (int i = 0; i < counts.length; i++) {
            ModelEvent event = events.get(i);
            long least = event.floor() - floors[i];
            long most = event.ceiling() - ceilings[i];
            if (scaled && event.takesSlot() && shares[i] < 1) {
                // A short turn may fall on idle or busy code, but no rate exceeds the ceiling's.
                assertBetween(0, most + most / 10, counts[i]);
                assertTrue(partial || shares[i] > 0, "an event that never ran went unreported");
            } else {
                assertBetween(least, most, counts[i]);
            }
        }
    }
}
