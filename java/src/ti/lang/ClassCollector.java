package ti.lang;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** Keeps the compiler's output in memory, so that running a program writes no file. */
final class ClassCollector extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, byte[]> classFiles = new HashMap<>();

    ClassCollector(JavaFileManager inputs) {
        super(inputs);
    }

    Map<String, byte[]> classFiles() {
        return Map.copyOf(classFiles);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String className,
            JavaFileObject.Kind kind, FileObject source) {
        return new SimpleJavaFileObject(source.toUri(), kind) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        classFiles.put(className, toByteArray());
                    }
                };
            }
        };
    }
}
