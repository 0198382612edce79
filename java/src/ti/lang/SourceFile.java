package ti.lang;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.SimpleJavaFileObject;

/** A program's text, which the compiler takes for Java whatever the file is called. */
final class SourceFile extends SimpleJavaFileObject {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Path path;
    private final String text;

    private SourceFile(Path path, String text) {
        super(path.toUri(), Kind.SOURCE);
        this.path = path;
        this.text = text;
    }

    static SourceFile read(Path path) throws LaunchException {
        try {
            // Unlike readString, this lets a comment in an older encoding pass.
            String text = new String(Files.readAllBytes(path), UTF_8);
            return new SourceFile(path, text.substring(text.startsWith(BYTE_ORDER_MARK) ? 1 : 0));
        } catch (IOException e) {
            throw new LaunchException("Cannot read " + path + " (" + e + ")");
        }
    }

    SourceFile withInsertion(int position, String insertion) {
        return new SourceFile(path, new StringBuilder(text).insert(position, insertion).toString());
    }

    /** Returns the file's name without folder or extension. */
    String stem() {
        return path.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    }

    /** Lines count from 1. */
    String line(long number) {
        return text.lines().skip(number - 1).findFirst().orElse("");
    }

    @Override
    public String getName() {
        return path.toString();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind wanted) {
        return wanted == Kind.SOURCE && !simpleName.endsWith("-info");
    }
}
