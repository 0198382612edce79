package ti.lang;

/**
 * What a copy of a program knows of the others. A thread belongs to the copy that made it.
 * A program that runs without the {@link Launcher} is copy 0 of 1.
 */
public final class Ti {
    private static final Ti ALONE = new Ti(0, new Barrier(1));
    private static final ThreadLocal<Ti> CURRENT = new InheritableThreadLocal<>() {
        @Override
        protected Ti initialValue() {
            return ALONE;
        }
    };

    private final int number;
    private final Barrier barrier;

    private Ti(int number, Barrier barrier) {
        this.number = number;
        this.barrier = barrier;
    }

    /**
     * Identifies the calling copy.
     *
     * @return its number, from 0
     */
    public static int thisProc() {
        return CURRENT.get().number;
    }

    /**
     * Counts the copies.
     *
     * @return how many were launched
     */
    public static int numProcs() {
        return CURRENT.get().barrier.copies();
    }

    /**
     * Waits until every copy has called this method.
     *
     * @throws IllegalStateException if a copy has ended or died, and so never will
     */
    public static void barrier() {
        CURRENT.get().barrier.await();
    }

    static void becomeCopy(int number, Barrier barrier) {
        CURRENT.set(new Ti(number, barrier));
    }
}
