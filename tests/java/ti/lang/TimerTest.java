package ti.lang;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static support.Checks.assertBetween;

import org.junit.jupiter.api.Test;

/** The stopwatch, between the time slept and the time that passed. */
class TimerTest {
    @Test
    void accumulatesOnlyWhileRunning() throws InterruptedException {
        Timer timer = new Timer();
        long passedNanos = 0;
        for (int interval = 0; interval < 2; interval++) {
            long before = System.nanoTime();
            timer.start();
            Thread.sleep(20);
            timer.start();
            timer.stop();
            passedNanos += System.nanoTime() - before;
            Thread.sleep(20);
            timer.stop();
        }
        assertBetween(40_000, passedNanos / 1000, (long) timer.micros());
        assertEquals(timer.micros() / 1e3, timer.millis(), 1e-9);
        assertEquals(timer.micros() / 1e6, timer.secs(), 1e-9);
        timer.reset();
        assertEquals(0, timer.micros());
    }

    @Test
    void resetLeavesItRunning() throws InterruptedException {
        Timer timer = new Timer();
        timer.start();
        Thread.sleep(20);
        long before = System.nanoTime();
        timer.reset();
        Thread.sleep(5);
        long micros = (long) timer.micros();
        assertBetween(5000, (System.nanoTime() - before) / 1000, micros);
    }
}
