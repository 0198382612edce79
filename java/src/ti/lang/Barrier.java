package ti.lang;

/**
 * A reusable barrier that a copy can leave for good. CyclicBarrier and Phaser cannot refuse all
 * later rounds without also failing copies that have yet to wake from a completed one.
 */
final class Barrier {
    private final int copies;
    private int waiting;
    private long round;
    /** What became of the first copy to leave, or null. */
    private String departure;

    Barrier(int copies) {
        this.copies = copies;
    }

    int copies() {
        return copies;
    }

    /** Titanium's barrier throws no checked exception, so an interrupt is kept for later. */
    synchronized void await() {
        long joined = round;
        if (departure == null && ++waiting == copies) {
            waiting = 0;
            round++;
            notifyAll();
        }
        boolean interrupted = false;
        while (round == joined && departure == null) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (round == joined) {
            throw new IllegalStateException("The barrier cannot be passed: " + departure);
        }
    }

    synchronized void leave(String reason) {
        if (departure == null) {
            departure = reason;
            notifyAll();
        }
    }
}
