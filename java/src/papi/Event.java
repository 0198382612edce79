package papi;

import static java.nio.charset.StandardCharsets.UTF_8;

/** An event's name as the program spelt it, and its code. The code decides equality. */
final class Event {
    private final String name;
    private final int code;

    private Event(String name, int code) {
        this.name = name;
        this.code = code;
    }

    static Event named(String name) {
        if (name.indexOf('\0') >= 0) {
            throw new EventNotAvailException(ErrorCode.PAPI_ENOEVNT,
                    "An event's name cannot contain a NUL character");
        }
        NativeLibrary.load();
        long code = Native.eventCode((name + '\0').getBytes(UTF_8));
        if (code < 0) {
            throw Failures.ofName((int) code);
        }
        return new Event(name, (int) code);
    }

    static Event preset(int code) {
        NativeLibrary.load();
        byte[] name = Native.presetName(code);
        if (name == null) {
            throw new EventNotAvailException(ErrorCode.PAPI_ENOTPRESET, "0x"
                    + Integer.toHexString(code) + " is not a preset: use a constant of Presets");
        }
        return new Event(new String(name, UTF_8), code);
    }

    int code() {
        return code;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Event && ((Event) other).code == code;
    }

    @Override
    public int hashCode() {
        return code;
    }

    @Override
    public String toString() {
        return name;
    }
}
