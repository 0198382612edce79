package ti.lang;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import papi.EventNotAvailException;
import papi.PAPICounter;
import papi.PAPIException;
import papi.TooManyCounterException;

/** Compiles one file of Java in which Titanium's names need no import. */
final class SourceCompiler {
    private static final List<Class<?>> IMPLICIT = List.of(Ti.class, Timer.class, PAPICounter.class,
            PAPIException.class, TooManyCounterException.class, EventNotAvailException.class);
    /** Inline concatenation, since linking the other kind would land in the program's counts. */
    private static final List<String> OPTIONS =
            List.of("-g", "-proc:none", "-XDstringConcat=inline");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    private final SourceFile source;

    private SourceCompiler(SourceFile source) {
        this.source = source;
    }

    static Program compile(Path file) throws LaunchException {
        try {
            return new SourceCompiler(SourceFile.read(file)).compile();
        } catch (IOException e) {
            throw new LaunchException("Cannot compile " + file + " (" + e + ")");
        }
    }

    private Program compile() throws IOException, LaunchException {
        try (ClassCollector output =
                new ClassCollector(javac.getStandardFileManager(diagnostics, null, null))) {
            JavacTask parser = task(output, source);
            CompilationUnitTree unit = parser.parse().iterator().next();
            requireNoErrors();

            // The imports join an existing line, so that every line keeps its number.
            long afterPackage = unit.getPackage() == null ? 0 : Trees.instance(parser)
                    .getSourcePositions().getEndPosition(unit, unit.getPackage());
            task(output, source.withInsertion((int) afterPackage, implicitImports(unit))).call();
            requireNoErrors();
            return new Program(output.classFiles(), mainCandidates(unit));
        }
    }

    private JavacTask task(ClassCollector output, SourceFile file) {
        return (JavacTask) javac.getTask(null, output, diagnostics, OPTIONS, null, List.of(file));
    }

    /** Single imports, which beat java.util.*, of the names that the program has not taken. */
    private static String implicitImports(CompilationUnitTree unit) {
        List<String> taken = declaredClasses(unit);
        for (ImportTree declaration : unit.getImports()) {
            String name = declaration.getQualifiedIdentifier().toString();
            taken.add(name.substring(name.lastIndexOf('.') + 1));
        }
        StringBuilder imports = new StringBuilder();
        for (Class<?> implicit : IMPLICIT) {
            if (!taken.contains(implicit.getSimpleName())) {
                imports.append("import ").append(implicit.getName()).append(';');
            }
        }
        return imports.toString();
    }

    private static List<String> declaredClasses(CompilationUnitTree unit) {
        List<String> names = new ArrayList<>();
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree) {
                names.add(((ClassTree) declaration).getSimpleName().toString());
            }
        }
        return names;
    }

    /** The class that is named after the file, then the others in order. */
    private List<String> mainCandidates(CompilationUnitTree unit) {
        List<String> names = declaredClasses(unit);
        if (names.remove(source.stem())) {
            names.add(0, source.stem());
        }
        if (unit.getPackageName() != null) {
            names.replaceAll(name -> unit.getPackageName() + "." + name);
        }
        return names;
    }

    private void requireNoErrors() throws LaunchException {
        StringJoiner errors = new StringJoiner("\n");
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                errors.add(describe(diagnostic));
            }
        }
        if (errors.length() > 0) {
            throw new LaunchException(errors.toString());
        }
    }

    /** Quotes the line as it was written; the compiler's own report would show the imports. */
    private String describe(Diagnostic<? extends JavaFileObject> error) {
        long line = error.getLineNumber();
        if (line == Diagnostic.NOPOS || !(error.getSource() instanceof SourceFile)) {
            return error.toString();
        }
        return source.getName() + ":" + line + ": error: " + error.getMessage(null) + "\n"
                + source.line(line);
    }
}
