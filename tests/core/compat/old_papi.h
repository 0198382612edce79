/* What the clients need of the papi.h of PAPI 5.5 to 7.1. RELEASE is its PAPI_VER_CURRENT. */
#ifndef COMPAT_OLD_PAPI_H
#define COMPAT_OLD_PAPI_H

#define PAPI_VER_CURRENT RELEASE

enum {
    PAPI_PRESET_ENUM_AVAIL = 2,
    PAPI_PRESET_ENUM_MSC = 3,
    PAPI_PRESET_ENUM_TLB = 13,
    PAPI_PRESET_ENUM_FP = 14,
    PAPI_NTV_ENUM_UMASKS = 15,
    PAPI_PRESET_BIT_TLB = 1 << PAPI_PRESET_ENUM_TLB,
    PAPI_END_idx = 108,
};

typedef struct {
    unsigned event_code;
    char symbol[1024], short_descr[64], long_descr[1024];
    int component_index;
    char units[64];
    int location, data_type, value_type, timescope, update_type, update_freq;
    unsigned count, event_type;
    char derived[64], postfix[256];
    unsigned code[12];
    char name[12][256], note[1024];
} PAPI_event_info_t;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
typedef struct {
    char name[128], short_name[64], description[128];
    char version[64], support_version[64], kernel_version[64];
    char disabled_reason[RELEASE >= 0x07000000 ? 1024 : 128];
    int disabled;
#if RELEASE >= 0x07000000
    int initialized;
#endif
    int CmpIdx, num_cntrs, num_mpx_cntrs, num_preset_events, num_native_events;
    int default_domain, available_domains, default_granularity, available_granularities;
    int hardware_intr_sig, component_type;
    char *pmu_names[RELEASE >= 0x07000000 ? 80 : 40];
    int reserved[8];
    unsigned hardware_intr : 1, precise_intr : 1, posix1b_timers : 1, kernel_profile : 1;
    unsigned kernel_multiplex : 1, fast_counter_read : 1, fast_real_timer : 1;
    unsigned fast_virtual_timer : 1, attach : 1, attach_must_ptrace : 1, cntr_umasks : 1, cpu : 1;
    unsigned inherit : 1;
} PAPI_component_info_t;

_Static_assert(sizeof(PAPI_event_info_t) == 6680, "as in PAPI");
_Static_assert(sizeof(PAPI_component_info_t) == (RELEASE >= 0x07000000 ? 2272 : 1048),
               "as in PAPI");

int PAPI_library_init(int version);
int PAPI_enum_event(int *code, int modifier);
int PAPI_enum_cmp_event(int *code, int modifier, int component);
int PAPI_get_event_info(int code, PAPI_event_info_t *info);
const PAPI_component_info_t *PAPI_get_component_info(int component);
int PAPI_get_opt(int option, void *value);
int PAPI_get_cmp_opt(int option, void *value, int component);
int PAPI_ipc(float *real_seconds, float *cpu_seconds, long long *instructions, float *per_cycle);
int PAPI_epc(int code, float *real_seconds, float *cpu_seconds, long long *reference_cycles,
             long long *core_cycles, long long *events, float *per_cycle);

#endif
