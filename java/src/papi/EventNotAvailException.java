package papi;

/** The event is unknown, or this machine cannot count it or does not let this user count it. */
public final class EventNotAvailException extends PAPIException {
    private static final long serialVersionUID = 1;

    EventNotAvailException(ErrorCode code, String message) {
        super(code, message);
    }
}
