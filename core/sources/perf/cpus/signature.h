/* The numbers by which a CPU tells its model: CPUID's on x86, and the MIDR's on Arm. */
#ifndef SOURCES_PERF_CPUS_SIGNATURE_H
#define SOURCES_PERF_CPUS_SIGNATURE_H

#include <stdint.h>

enum cpu_vendor { VENDOR_OTHER, VENDOR_INTEL, VENDOR_AMD, VENDOR_ARM };

struct cpu_signature {
    enum cpu_vendor vendor;
    uint32_t family;   /* or Arm's implementer */
    uint32_t model;    /* or its part */
    uint32_t stepping; /* or 16 times its variant plus its revision */
};

/* Of the recorded machine, if one stands in. */
struct cpu_signature cpu_signature_read(void);

#endif
