package ti.lang;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Compiles a Titanium program and runs copies of it, each in a thread and with its own statics.
 *
 * <pre>java -cp papi.jar ti.lang.Launcher [-n COPIES] FILE [ARGUMENT...]</pre>
 */
public final class Launcher {
    private static final int MAX_COPIES = 4096;
    private static final String USAGE =
            "usage: java -cp papi.jar ti.lang.Launcher [-n COPIES] FILE [ARGUMENT...]\n"
            + "Compiles FILE and runs 1 to " + MAX_COPIES + " copies of it; the default is 1.";
    private static final int STATUS_FAILED = 1;
    private static final int STATUS_USAGE = 2;

    private final Barrier barrier;
    private final AtomicBoolean failed = new AtomicBoolean();

    private Launcher(int copies) {
        barrier = new Barrier(copies);
    }

    /**
     * Runs the command. The status is 1 if the program does not compile or a copy dies, and 2 for
     * wrong usage.
     *
     * @param args the command line
     * @throws InterruptedException if the thread is interrupted while copies run
     */
    public static void main(String[] args) throws InterruptedException {
        int status = run(args);
        // After a success, threads that the program left running may finish, as under "java".
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Returns the exit status. */
    static int run(String... args) throws InterruptedException {
        if (args.length == 1 && List.of("-h", "--help").contains(args[0])) {
            System.out.println(USAGE);
            return 0;
        }
        boolean counted = args.length >= 2 && args[0].equals("-n");
        int copies = counted ? parseCopies(args[1]) : 1;
        int file = counted ? 2 : 0;
        boolean named = file < args.length && !args[file].startsWith("-");
        if (copies < 1 || copies > MAX_COPIES || !named) {
            System.err.println(USAGE);
            return STATUS_USAGE;
        }
        try {
            // Checked here, since the classes that use the compiler cannot be loaded without it.
            if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
                throw new LaunchException("This Java runtime has no compiler: use a JDK");
            }
            Program program = SourceCompiler.compile(Path.of(args[file]));
            String[] arguments = Arrays.copyOfRange(args, file + 1, args.length);
            return new Launcher(copies).runCopies(program, arguments);
        } catch (LaunchException e) {
            System.err.println(e.getMessage());
            return STATUS_FAILED;
        }
    }

    private static int parseCopies(String text) {
        return text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    }

    private int runCopies(Program program, String[] arguments)
            throws LaunchException, InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < barrier.copies(); i++) {
            int number = i;
            Method main = program.loadMain();
            Thread thread = new Thread(() -> runCopy(number, main, arguments.clone()), "copy " + i);
            thread.setContextClassLoader(main.getDeclaringClass().getClassLoader());
            threads.add(thread);
        }
        try {
            threads.forEach(Thread::start);
        } catch (OutOfMemoryError e) {
            fail("not every copy got a thread", e);
        }
        for (Thread thread : threads) {
            thread.join();
        }
        return failed.get() ? STATUS_FAILED : 0;
    }

    private void runCopy(int number, Method main, String[] arguments) {
        try {
            Ti.becomeCopy(number, barrier);
            main.invoke(null, (Object) arguments);
            barrier.leave("copy " + number + " has ended");
        } catch (InvocationTargetException e) {
            fail("copy " + number + " died", e.getCause());
        } catch (IllegalAccessException | RuntimeException | Error e) {
            // A static initialiser's failure arrives unwrapped.
            fail("copy " + number + " died", e);
        }
    }

    private void fail(String what, Throwable cause) {
        failed.set(true);
        // Holding the stream puts this report before those of the copies that it brings down.
        synchronized (System.err) {
            barrier.leave(what);
            System.err.print(what + ": ");
            cause.printStackTrace();
        }
    }
}
