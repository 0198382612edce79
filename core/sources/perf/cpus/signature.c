#include "sources/perf/cpus/signature.h"

#include <errno.h>
#include <stdlib.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "system/error.h"
#include "system/files.h"

static enum cpu_vendor x86_vendor(struct span name)
{
    return span_is(name, "GenuineIntel")   ? VENDOR_INTEL
           : span_is(name, "AuthenticAMD") ? VENDOR_AMD
                                           : VENDOR_OTHER;
}

static uint32_t number_at(struct span lines, const char *key)
{
    struct span value;
    uint64_t number;
    return span_find_field(lines, key, &value) && span_to_number(value, 0, &number)
               ? (uint32_t)number
               : 0;
}

static struct cpu_signature parse_cpuinfo(struct span lines)
{
    struct span vendor;
    if (span_find_field(lines, "vendor_id", &vendor))
        return (struct cpu_signature){x86_vendor(vendor), number_at(lines, "cpu family"),
                                      number_at(lines, "model"), number_at(lines, "stepping")};
    const uint32_t implementer = number_at(lines, "CPU implementer");
    return (struct cpu_signature){
        implementer ? VENDOR_ARM : VENDOR_OTHER, implementer, number_at(lines, "CPU part"),
        16 * number_at(lines, "CPU variant") + number_at(lines, "CPU revision")};
}

static struct cpu_signature from_cpuinfo(void)
{
    enum { FIRST_CPU_SIZE = 4096 };
    char *text = malloc(FIRST_CPU_SIZE);
    if (text)
        file_read(text, FIRST_CPU_SIZE, "/proc/cpuinfo");
    else
        error_note_shortage(ENOMEM);
    const struct cpu_signature signature = parse_cpuinfo(span_of(text ? text : ""));
    free(text);
    return signature;
}

#ifdef __x86_64__
static struct cpu_signature from_cpuid(void)
{
    uint32_t eax, unused, name[3];
    __cpuid(0, eax, name[0], name[2], name[1]);
    const enum cpu_vendor vendor = x86_vendor((struct span){(const char *)name, sizeof name});
    __cpuid(1, eax, name[0], name[1], unused);
    const uint32_t family = eax >> 8 & 0xf;
    return (struct cpu_signature){vendor, family + (family == 0xf ? eax >> 20 & 0xff : 0),
                                  (eax >> 4 & 0xf) | (family >= 6 ? eax >> 12 & 0xf0 : 0),
                                  eax & 0xf};
}
#endif

struct cpu_signature cpu_signature_read(void)
{
#ifdef __x86_64__
    if (!files_are_recorded())
        return from_cpuid();
#endif
    return from_cpuinfo();
}
