package support;

import java.util.Arrays;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the named test classes for ctest. JUnit's own console would report a skip as a pass. */
public final class Runner implements TestExecutionListener {
    private static final int STATUS_SKIPPED = 77;

    private int passed;
    private int failed;
    private int skipped;
    private long startNanos;

    private Runner() {
    }

    public static void main(String[] classes) {
        Runner runner = new Runner();
        LauncherFactory.create().execute(LauncherDiscoveryRequestBuilder.request()
                .selectors(Arrays.stream(classes).map(DiscoverySelectors::selectClass).toList())
                .build(), runner);
        System.exit(runner.status());
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        startNanos = System.nanoTime();
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        skipped++;
        System.out.println("Skipped: " + test.getDisplayName() + ": " + reason);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            executionSkipped(test, result.getThrowable().map(Throwable::getMessage).orElse(""));
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            failed++;
            System.out.println("FAILED " + test.getDisplayName());
            result.getThrowable().ifPresent(cause -> cause.printStackTrace(System.out));
        } else if (test.isTest()) {
            passed++;
            long millis = (System.nanoTime() - startNanos) / 1_000_000;
            System.out.println("passed " + test.getDisplayName() + " in " + millis + " ms");
        }
    }

    private int status() {
        if (failed > 0 || passed + skipped == 0) {
            return 1;
        }
        return skipped > 0 ? STATUS_SKIPPED : 0;
    }
}
