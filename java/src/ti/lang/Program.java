package ti.lang;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;

/** A compiled program, from which independent copies can be loaded. */
final class Program {
    private final Map<String, byte[]> classFiles;
    private final List<String> mainCandidates;

    /** The first of the candidates that has a main method is the one to run. */
    Program(Map<String, byte[]> classFiles, List<String> mainCandidates) {
        this.classFiles = classFiles;
        this.mainCandidates = mainCandidates;
    }

    /** Loads a new copy, whose static initialisers have yet to run. */
    Method loadMain() throws LaunchException {
        CopyLoader loader = new CopyLoader();
        for (String name : mainCandidates) {
            for (Method method : loader.ownClass(name).getMethods()) {
                if (method.getName().equals("main") && Modifier.isStatic(method.getModifiers())
                        && List.of(method.getParameterTypes()).equals(List.of(String[].class))) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        throw new LaunchException("No class of the program has public static void main(String[])");
    }

    /** Prefers the program's classes to any on the class path, which all copies would share. */
    private final class CopyLoader extends ClassLoader {
        CopyLoader() {
            super(Program.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return classFiles.containsKey(name) ? ownClass(name) : super.loadClass(name, resolve);
        }

        synchronized Class<?> ownClass(String name) {
            Class<?> loaded = findLoadedClass(name);
            byte[] code = classFiles.get(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }
}
