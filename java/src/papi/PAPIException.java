package papi;

/** Counting failed. The message gives the cause and, where there is one, the remedy. */
public class PAPIException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;

    PAPIException(ErrorCode code, String message) {
        super(message);
        this.code = code;
    }

    /**
     * Tells failures apart.
     *
     * @return the code that the call would have returned in C
     */
    public ErrorCode code() {
        return code;
    }
}
