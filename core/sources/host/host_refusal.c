#include "sources/host/host_refusal.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "system/error.h"
#include "system/files.h"

#define REFUSE(code, format, ...)                                                                  \
    FAIL(code, "%.200s cannot be counted: " format, wanted->label, __VA_ARGS__)

static int refuse_unreadable(const struct wanted_counter *wanted, int error, int code)
{
    const struct host_counter *counter = wanted->encoding;
    const char *path = counter->value.path;
    const char *advice = counter->how_to_get_access;
    char words[64];
    switch (error) {
    case ENOMEM:
        return FAIL_NO_MEMORY();
    case EMFILE:
    case ENFILE:
        return file_refuse_no_descriptor(wanted->label, error);
    case EACCES:
    case EPERM:
        return REFUSE(PAPI_EPERM, "this user may not read %s. %s", path,
                      advice ? advice : "Ask the administrator to make it readable.");
    case ENOENT:
        return REFUSE(code, "%s does not exist. %s", path,
                      advice ? advice : "`papi list` shows the events that there are.");
    default:
        return REFUSE(code,
                      "reading %s failed (%s). Its device may be switched off or lack this "
                      "counter, so try again or choose another event.",
                      path, strerror_r(error, words, sizeof words));
    }
}

int host_refuse(const struct wanted_counter *wanted, struct host_failure failure, int code)
{
    const struct host_counter *counter = wanted->encoding;
    const char *path = counter->value.path;
    switch (failure.fault) {
    case HOST_UNREADABLE:
        return refuse_unreadable(wanted, failure.error, code);
    case HOST_MALFORMED:
        return REFUSE(code, "%s gives no number for it. Choose another event.", path);
    case HOST_BUSY:
        return REFUSE(code, "%s",
                      "another thread was reading the set when the process forked. Read it "
                      "outside the fork handler.");
    case HOST_GONE:
        return REFUSE(code,
                      "what it counts in %s was removed or went offline. Start the set again "
                      "once that is back.",
                      path);
    case HOST_RESET:
        return REFUSE(code,
                      "its counter in %s was reset while the set ran, so a part of the count is "
                      "lost. Start the set again.",
                      path);
    case HOST_SATURATED:
        return REFUSE(code,
                      "%s has reached %" PRIu64 ", where it stops counting. Have the "
                      "administrator clear the port's counters, as with `perfquery -R`.",
                      path, counter->limit);
    case HOST_READ_TOO_SELDOM:
        return REFUSE(code,
                      "%s can wrap in %" PRIu64 " seconds, and was not read for longer, so a wrap "
                      "may have been missed. Read the set more often, or use the rapl::: events.",
                      path, counter->limit / counter->fastest_rate);
    case HOST_CLOSED:
        return lease_refuse_closed();
    default:
        return lease_refuse_inherited();
    }
}
