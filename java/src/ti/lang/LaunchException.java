package ti.lang;

/** The program cannot be started. The message is all that the user needs to see. */
final class LaunchException extends Exception {
    private static final long serialVersionUID = 1;

    LaunchException(String message) {
        super(message);
    }
}
