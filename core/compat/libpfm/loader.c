/* Stands in for libpfm4 inside libpapi.a where there is only the shared library, which it loads. */
#include <dlfcn.h>
#include <perfmon/pfmlib.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists. */
#define FUNCTIONS(F)                                                                               \
    F(pfm_err_t, pfm_initialize, (void), (), PFM_ERR_NOTSUPP)                                      \
    F(int, pfm_get_version, (void), (), 0)                                                         \
    F(const char *, pfm_strerror, (int code), (code), "libpfm.so.4 is not installed")              \
    F(int, pfm_get_event_next, (int idx), (idx), -1)                                               \
    F(pfm_err_t, pfm_get_pmu_info, (pfm_pmu_t pmu, pfm_pmu_info_t * output), (pmu, output),        \
      PFM_ERR_NOINIT)                                                                              \
    F(pfm_err_t, pfm_get_event_info, (int idx, pfm_os_t os, pfm_event_info_t *output),             \
      (idx, os, output), PFM_ERR_NOINIT)                                                           \
    F(pfm_err_t, pfm_get_event_attr_info,                                                          \
      (int eidx, int aidx, pfm_os_t os, pfm_event_attr_info_t *output), (eidx, aidx, os, output),  \
      PFM_ERR_NOINIT)                                                                              \
    F(pfm_err_t, pfm_get_os_event_encoding,                                                        \
      (const char *str, int dfl_plm, pfm_os_t os, void *args), (str, dfl_plm, os, args),           \
      PFM_ERR_NOINIT)

#define FORWARD(type, name, parameters, arguments, without_library)                                \
    static type(*shared_##name) parameters;                                                        \
    type name parameters                                                                           \
    {                                                                                              \
        return shared_##name ? shared_##name arguments : (without_library);                        \
    }
FUNCTIONS(FORWARD)
/* NOLINTEND(bugprone-macro-parentheses) */

/* At loading, since dlopen under one of the library's locks could wait for a constructor's call. */
__attribute__((constructor(101))) static void load(void)
{
    void *library = dlopen(LIBPFM_FOLDER "/libpfm.so.4", RTLD_NOW);
    if (!library && !(library = dlopen("libpfm.so.4", RTLD_NOW)))
        return;
#define LOOK_UP(type, name, parameters, arguments, without_library)                                \
    shared_##name = dlsym(library, #name);
    FUNCTIONS(LOOK_UP)
}
