package suite;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static support.Checks.assertContains;
import static support.Checks.assertFaults;
import static support.Checks.assertMisuse;
import static support.Workloads.touchFreshPages;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import papi.EventSet;
import papi.PAPICounter;
import support.Threads;

/** Who may use a counter, and whose events it counts. */
class ThreadsTest {
    @Test
    void runningCountersRefuseOtherThreadsAndIgnoreTheirEvents() throws Exception {
        String owner = '"' + Thread.currentThread().getName() + '"';
        try (PAPICounter counter = new PAPICounter("page-faults");
                EventSet set = new EventSet("page-faults")) {
            List<Executable> calls = List.of(counter::start, counter::stop, counter::clear,
                    counter::getCounterValue, counter::close, set::start, set::stop, set::read,
                    set::reset, set::coverage, set::close, () -> set.add("task-clock"));
            Runnable intruder = () -> {
                touchFreshPages(5000);
                calls.forEach(call -> assertMisuse(owner, call));
                assertTrue(counter.running());
                assertEquals("page-faults: running in thread " + owner, counter.toString());
            };
            Threads.inAnother(() -> touchFreshPages(1));
            counter.start();
            set.start();
            touchFreshPages(400);
            Threads.inAnother(intruder);
            assertFaults(400, counter.getCounterValue());
            assertFaults(400, set.stop()[0]);
        }
    }

    @Test
    void stoppedCounterPassesBetweenThreads() throws Exception {
        try (PAPICounter counter = new PAPICounter("page-faults")) {
            for (int i = 0; i < 3; i++) {
                Threads.inAnother(() -> {
                    counter.start();
                    touchFreshPages(1000);
                    counter.stop();
                });
                touchFreshPages(2000);
            }
            assertFaults(3000, counter.getCounterValue());
        }
    }

    @Test
    void counterLeftRunningByAnEndedThreadCanOnlyBeClosed() throws Exception {
        PAPICounter counter = new PAPICounter("page-faults");
        Threads.inAnother(counter::start);
        assertMisuse("started by thread", counter::getCounterValue);
        counter.close();
        assertFalse(counter.running());
        assertMisuse("closed", counter::start);
    }

    @Test
    void threadsThatRaceForACounterCountOrAreRefused() throws Exception {
        int pages = 200;
        AtomicLong turns = new AtomicLong();
        try (PAPICounter counter = new PAPICounter("page-faults")) {
            Threads.inParallel(4, number -> {
                while (turns.get() < 100) {
                    try {
                        counter.start();
                    } catch (IllegalStateException e) {
                        assertContains("started by thread", e.getMessage());
                        continue;
                    }
                    touchFreshPages(pages);
                    counter.stop();
                    turns.incrementAndGet();
                }
            });
            assertFaults(turns.get() * pages, counter.getCounterValue());
        }
    }

    @Test
    void stoppedSetServesSeveralReadersAtOnce() throws Exception {
        try (EventSet set = new EventSet("page-faults")) {
            set.start();
            touchFreshPages(300);
            long count = set.stop()[0];
            Threads.inParallel(3, number -> {
                for (int i = 0; i < 20_000; i++) {
                    assertEquals(1, set.coverage()[0]);
                    assertEquals(count, set.read()[0]);
                }
            });
        }
    }
}
