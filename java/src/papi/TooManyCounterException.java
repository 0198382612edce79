package papi;

/** The events need more counters than the machine has, or than are free in this thread. */
public final class TooManyCounterException extends PAPIException {
    private static final long serialVersionUID = 1;

    TooManyCounterException(ErrorCode code, String message) {
        super(code, message);
    }
}
