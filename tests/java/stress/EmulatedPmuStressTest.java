package stress;

import static support.Workloads.EMULATED_COUNTERS;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import support.Workloads;

/** The stress on the emulated PMU, where a thread runs at most one instruction a nanosecond. */
class EmulatedPmuStressTest {
    private static final int EVENTS = 10;

    @Test
    void randomWalksMatchTheModel() throws Exception {
        Stress.run(3, 500, Walk::new);
    }

    private static final class Walk extends Stress {
        Walk() {
            super(IntStream.range(0, EVENTS).mapToObj(Workloads::emulatedInstructions)
                    .map(name -> new ModelEvent(name, true, Workloads::threadNanos)).toList(),
                    EMULATED_COUNTERS, true);
        }

        @Override
        void cause(List<ModelEvent> events, Random choices) {
            long instructions = 2L * (1 + choices.nextInt(1_000_000));
            Workloads.execute(instructions);
            events.forEach(event -> event.happened(instructions));
        }
    }
}
