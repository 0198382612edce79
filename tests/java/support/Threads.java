package support;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;

/** Runs code in new threads, waits for them to end, and passes on their failures. */
public final class Threads {
    private Threads() {
    }

    public static void inAnother(Runnable body) throws ExecutionException, InterruptedException {
        inParallel(1, number -> body.run());
    }

    public static void inParallel(int count, IntConsumer body)
            throws ExecutionException, InterruptedException {
        List<FutureTask<Void>> tasks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int number = i;
            tasks.add(new FutureTask<>(() -> body.accept(number), null));
        }
        List<Thread> threads = tasks.stream().map(Thread::new).toList();
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        for (FutureTask<Void> task : tasks) {
            task.get();
        }
    }
}
