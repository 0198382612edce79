/*
 * The calls whose meaning depends on the caller's release. The build reads their names here too.
 * After any change, raise the number in the name of papillon_adapters_1.
 */
C_CALL(int, PAPI_library_init, (int version), (version))
C_CALL(int, PAPI_enum_event, (int *code, int modifier), (code, modifier))
C_CALL(int, PAPI_enum_cmp_event, (int *code, int modifier, int component),
       (code, modifier, component))
C_CALL(int, PAPI_get_event_info, (int code, PAPI_event_info_t *info), (code, info))
C_CALL(const PAPI_component_info_t *, PAPI_get_component_info, (int component), (component))
C_CALL(int, PAPI_get_opt, (int option, PAPI_option_t *value), (option, value))
C_CALL(int, PAPI_get_cmp_opt, (int option, PAPI_option_t *value, int component),
       (option, value, component))
C_CALL(int, PAPI_ipc,
       (float *real_seconds, float *cpu_seconds, long long *instructions, float *per_cycle),
       (real_seconds, cpu_seconds, instructions, per_cycle))
C_CALL(int, PAPI_epc,
       (int code, float *real_seconds, float *cpu_seconds, long long *reference_cycles,
        long long *core_cycles, long long *events, float *per_cycle),
       (code, real_seconds, cpu_seconds, reference_cycles, core_cycles, events, per_cycle))

FORTRAN_CALL(papif_library_init, PAPIF_LIBRARY_INIT, (int *version), (version))
FORTRAN_CALL(papif_enum_event, PAPIF_ENUM_EVENT, (int *code, const int *modifier, int *status),
             (code, modifier, status))
FORTRAN_CALL(papif_ipc, PAPIF_IPC,
             (float *real_seconds, float *cpu_seconds, long long *instructions, float *per_cycle,
              int *status),
             (real_seconds, cpu_seconds, instructions, per_cycle, status))
FORTRAN_CALL(papif_epc, PAPIF_EPC,
             (const int *code, float *real_seconds, float *cpu_seconds, long long *reference_cycles,
              long long *core_cycles, long long *events, float *per_cycle, int *status),
             (code, real_seconds, cpu_seconds, reference_cycles, core_cycles, events, per_cycle,
              status))
