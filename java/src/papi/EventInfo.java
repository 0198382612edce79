package papi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** An event, and what its values mean. It is immutable. */
public final class EventInfo {
    /** Enough for most CPUs, so that their events are tried only once. */
    private static final int LIST_ROOM = 8192;

    private final String name;
    private final int code;
    private final int kind;
    private final String canonicalName;
    private final String component;
    private final String unit;
    private final boolean perThread;
    private final boolean level;
    private final boolean real;
    private final boolean estimate;

    EventInfo(String name, int code) {
        this.name = name;
        this.code = code;
        kind = Failures.check(Native.eventKind(code));
        Fields descriptor = new Fields(Native.descriptor(encode(name))).check();
        canonicalName = descriptor.text("name");
        component = descriptor.text("component");
        unit = descriptor.text("unit");
        perThread = descriptor.number("scope") == Constants.PAPILLON_SCOPE_THREAD;
        level = descriptor.flag("is_level");
        real = descriptor.flag("is_real");
        estimate = descriptor.flag("is_estimate");
    }

    /**
     * Looks up one event, without trying it on a counter.
     *
     * @param name any spelling that {@link EventSet#add(String)} takes
     * @return the event
     * @throws EventNotAvailException if the name is unknown, or this CPU has no such event
     */
    public static EventInfo of(String name) {
        return new EventInfo(name, codeOf(name));
    }

    /**
     * Lists the events that can be counted here. It tries each on a counter, which may take a
     * second.
     *
     * @return an unmodifiable list of the presets, the user's events and the native events
     */
    public static List<EventInfo> available() {
        NativeLibrary.load();
        int count = LIST_ROOM;
        int[] codes;
        do {
            codes = new int[count];
            count = Failures.check(Native.availableEvents(codes));
        } while (count > codes.length);
        return Arrays.stream(codes, 0, count)
                .mapToObj(code -> new EventInfo(details(code).text("symbol"), code)).toList();
    }

    /**
     * Names the event.
     *
     * @return the name as the program spelt it, or as the library lists it
     */
    public String name() {
        return name;
    }

    /**
     * Names the event in the way that is the same for all its spellings.
     *
     * @return such as {@code task-clock} for {@code perf::TASK-CLOCK:u}
     */
    public String canonicalName() {
        return canonicalName;
    }

    /**
     * Describes the event. This tries it on a counter, so do not ask during a measurement.
     *
     * @return a sentence or a phrase
     */
    public String description() {
        return details(code).text("long_descr");
    }

    /**
     * Tells what the values are measured in.
     *
     * @return such as {@code ns} or {@code bytes}, or an empty string for a plain count
     */
    public String unit() {
        return unit;
    }

    /**
     * Tells what provides the event.
     *
     * @return {@code perf_event}, {@code io} or {@code memory}
     */
    public String component() {
        return component;
    }

    /**
     * Tells levels from running totals.
     *
     * @return true if a value tells how much there is at the moment of the read
     */
    public boolean isLevel() {
        return level;
    }

    /**
     * Tells real numbers from whole ones.
     *
     * @return true if a value in a {@code long[]} holds the bits of a {@code double}
     */
    public boolean isReal() {
        return real;
    }

    /**
     * Tells whether the values are inexact even without multiplexing.
     *
     * @return true for a modelled event, and for one that the kernel only approximates
     */
    public boolean isEstimate() {
        return estimate;
    }

    /**
     * Tells whether the values come from {@code papi sim}.
     *
     * @return true if they are simulated exactly or modelled, and false if they are measured
     */
    public boolean isSimulated() {
        return kind == Constants.PAPILLON_KIND_SIMULATED || isModelled();
    }

    /**
     * Tells whether the values come from one of the simulator's models, such as that of a cache.
     *
     * @return true if they are simulated but not exact
     */
    public boolean isModelled() {
        return kind == Constants.PAPILLON_KIND_MODELLED;
    }

    /** Two spellings of an event are equal. */
    @Override
    public boolean equals(Object other) {
        return other instanceof EventInfo
                && ((EventInfo) other).canonicalName.equals(canonicalName);
    }

    @Override
    public int hashCode() {
        return canonicalName.hashCode();
    }

    /** Gives the name, marked if the event is simulated or an estimate. */
    @Override
    public String toString() {
        return name + label();
    }

    static int codeOf(String name) {
        byte[] encoded = encode(name);
        NativeLibrary.load();
        long code = Native.eventCode(encoded);
        if (code < 0) {
            throw Failures.ofName((int) code);
        }
        return (int) code;
    }

    static String nameOfPreset(int code) {
        NativeLibrary.load();
        byte[] name = Native.presetName(code);
        if (name == null) {
            throw new EventNotAvailException(ErrorCode.PAPI_ENOTPRESET, "0x"
                    + Integer.toHexString(code) + " is not a preset: use a constant of Presets");
        }
        return new String(name, UTF_8);
    }

    /** Returns null if no event has the name. */
    static String canonicalNameOf(String name) {
        if (name.indexOf('\0') >= 0) {
            return null;
        }
        return new Fields(Native.descriptor(encode(name))).text("name");
    }

    int code() {
        return code;
    }

    /** False for an event that counts a whole process or host, whichever thread asks. */
    boolean isPerThread() {
        return perThread;
    }

    /** True for a ratio, and for a formula whose terms may differ in scope. */
    boolean needsAllTermsAtOnce() {
        Fields details = details(code);
        return perThread ? real || details.number("value_type") == Constants.PAPI_VALUETYPE_ABSOLUTE
                : details.number("count") > 1;
    }

    /** True for an event that its library may register later, with any type and mode. */
    boolean isSoftwareDefined() {
        return component.equals("sde");
    }

    /** Returns the event as it is known by now. */
    EventInfo renewed() {
        return !real && isSoftwareDefined() ? new EventInfo(name, code) : this;
    }

    /**
     * Returns the value of two intervals together, unless the event is software-defined. Neither a
     * level nor a ratio has a sum, so the later one counts.
     */
    long combine(long earlier, long later) {
        return level || real ? later : earlier + later;
    }

    /** Returns what must follow a value of the event: nothing, if it is measured exactly. */
    String label() {
        return estimate && !isSimulated() ? " (estimate)" : simulationLabel();
    }

    String simulationLabel() {
        if (!isSimulated()) {
            return "";
        }
        return isModelled() ? " (modelled)" : " (simulated exactly)";
    }

    String explainMissingValue() {
        return name + " has no value: it never got a turn on a counter, or its formula has none."
                + " Count for longer; the coverage tells which events have values.";
    }

    private static Fields details(int code) {
        return new Fields(Native.eventDetails(code)).check();
    }

    private static byte[] encode(String name) {
        if (name.indexOf('\0') >= 0) {
            throw new EventNotAvailException(ErrorCode.PAPI_ENOEVNT,
                    "An event's name cannot contain a NUL character");
        }
        return name.getBytes(UTF_8);
    }
}
