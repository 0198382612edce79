#include "fake_files.h"

#include <limits.h>
#include <linux/capability.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

void put_text(const char *folder, const char *file, const char *text)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, file);
    fake_file(path, text);
}

void put_number(const char *folder, const char *file, long long number)
{
    char text[32];
    snprintf(text, sizeof text, "%lld", number);
    put_text(folder, file, text);
}

const char *real_path(const char *folder, const char *file)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s/%s", getenv("PAPILLON_SYSROOT"), folder, file);
    return path;
}

int counting(const char *event)
{
    const int set = set_of(event);
    require(PAPI_start(set) == PAPI_OK);
    return set;
}

long long value_of(int set)
{
    long long value;
    require(PAPI_read(set, &value) == PAPI_OK);
    return value;
}

const char *listing_of(const char *component)
{
    static char names[4096];
    size_t length = 0;
    names[0] = '\0';
    int code = PAPI_NATIVE_MASK;
    for (int step = PAPI_ENUM_FIRST;
         PAPI_enum_cmp_event(&code, step, PAPI_get_component_index(component)) == PAPI_OK;
         step = PAPI_ENUM_EVENTS) {
        char name[PAPI_MAX_STR_LEN];
        require(PAPI_event_code_to_name(code, name) == PAPI_OK && length < sizeof names);
        length += (size_t)snprintf(names + length, sizeof names - length, "%s ",
                                   name + strlen(component) + strlen(":::"));
    }
    return names;
}

void assert_cannot_work(const char *component, int code, const char *words)
{
    int first = PAPI_NATIVE_MASK;
    const int index = PAPI_get_component_index(component);
    require(PAPI_enum_cmp_event(&first, PAPI_ENUM_FIRST, index) == code && error_mentions(words));
}

papillon_event_t descriptor_of_event(const char *name)
{
    papillon_event_t event;
    require(papillon_describe_event(name, &event, sizeof event) == PAPI_OK);
    return event;
}

const char *description_of(const char *name)
{
    static PAPI_event_info_t info;
    require(PAPI_get_event_info(code_of(name), &info) == PAPI_OK);
    return info.long_descr;
}

static time_t seconds_skipped;

void pass_seconds(int seconds)
{
    seconds_skipped += seconds;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved. */
int clock_gettime(clockid_t clock, struct timespec *now)
{
    const int result = (int)syscall(SYS_clock_gettime, clock, now);
    if (clock == CLOCK_MONOTONIC)
        now->tv_sec += seconds_skipped;
    return result;
}

void drop_privileges(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    const struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    require(syscall(SYS_capset, &header, none) == 0);
}
