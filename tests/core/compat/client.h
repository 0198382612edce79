/* Code that was built for some release of PAPI, as the host sees it. It includes no papi.h. */
#ifndef COMPAT_CLIENT_H
#define COMPAT_CLIENT_H

#include <stddef.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists. */
#define CLIENT_CALLS(F)                                                                            \
    F(int, library_init, (int version), (version))                                                 \
    F(int, enum_event, (int *code, int modifier), (code, modifier))                                \
    F(int, enum_cmp_event, (int *code, int modifier, int component), (code, modifier, component))  \
    F(int, get_event_info, (int code, void *info), (code, info))                                   \
    F(const void *, get_component_info, (int component), (component))                              \
    F(int, get_opt, (int option, void *value), (option, value))                                    \
    F(int, get_cmp_opt, (int option, void *value, int component), (option, value, component))      \
    F(int, ipc, (float *real, float *cpu, long long *count, float *rate),                          \
      (real, cpu, count, rate))                                                                    \
    F(int, epc,                                                                                    \
      (int code, float *real, float *cpu, long long *reference, long long *core, long long *count, \
       float *rate),                                                                               \
      (code, real, cpu, reference, core, count, rate))

struct calls {
#define MEMBER(type, name, parameters, arguments) type(*name) parameters;
    CLIENT_CALLS(MEMBER)
};
/* NOLINTEND(bugprone-macro-parentheses) */

/* Members from all over PAPI_component_info_t. */
struct component {
    const char *name, *disabled_reason, *first_pmu;
    int disabled, index, presets, natives, default_domain, default_granularity;
    int fast_real_timer, fast_virtual_timer, attach_must_ptrace, precise_intr;
};

struct client {
    int release;
    int presets;
    int enum_avail, enum_msc, enum_tlb, enum_fp, enum_umasks;
    unsigned tlb_bit;
    size_t event_info_size, component_info_size;
    struct calls plain;
    struct calls tail; /* these leave the host's address as the return address */
    unsigned (*event_type)(const void *info);
    const char *(*symbol)(const void *info);
    struct component (*read_component)(const void *info);
};

#endif
