package suite;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static support.Checks.assertContains;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import papi.PAPICounter;
import support.Outcome;

/** Unpacking and loading the jar's native code, each time in a new JVM. */
class LoadingTest {
    private static final String SUCCESS = "page-faults: 0\n";

    @TempDir
    private Path folder;

    @Test
    void loadsSilentlyAndLeavesNoFile() throws Exception {
        assertEquals(SUCCESS, count(Map.of(), "-Djava.io.tmpdir=" + folder).expect(0));
        assertArrayEquals(new String[0], folder.toFile().list());
    }

    @Test
    void refusesAFolderInWhichOthersCouldSwapTheFile() throws Exception {
        Path inner = Files.createDirectory(folder.resolve("inner"));
        String option = "-Djava.io.tmpdir=" + inner;
        Files.setAttribute(folder, "unix:mode", 0777);
        assertContains("other users can replace files", count(Map.of(), option).expect(1));
        assertArrayEquals(new String[0], inner.toFile().list());
        Files.setAttribute(folder, "unix:mode", 01777);
        assertEquals(SUCCESS, count(Map.of(), option).expect(0));
    }

    @Test
    void propertyIsTheWayOutOfAnUnusableFolder() throws Exception {
        String unusable = "-Djava.io.tmpdir=" + Files.createFile(folder.resolve("file"));
        assertContains("-Dpapi.tmpdir=", count(Map.of(), unusable).expect(1));
        assertContains(SUCCESS, count(Map.of(), unusable, "-Dpapi.tmpdir=" + folder).expect(0));
    }

    @Test
    void unusableLibpfmNamesItsPackage() throws Exception {
        Files.createFile(folder.resolve("libpfm.so.4"));
        assertContains("install the package libpfm4",
                count(Map.of("LD_LIBRARY_PATH", folder.toString())).expect(1));
    }

    private static Outcome count(Map<String, String> environment, String... options)
            throws Exception {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.add(Client.class.getName());
        return Outcome.ofJava(environment, arguments);
    }

    /** The least program that needs the native code. */
    static final class Client {
        public static void main(String[] args) {
            System.out.println(new PAPICounter("page-faults"));
        }
    }
}
