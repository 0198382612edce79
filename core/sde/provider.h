/* Finds the copy of libsde that holds the process's events, or makes this one it. */
#ifndef SDE_PROVIDER_H
#define SDE_PROVIDER_H

#include "sde/contract.h"

extern __attribute__((visibility("hidden"))) _Atomic(const struct sde_provider *) known_provider;

__attribute__((cold)) const struct sde_provider *provider_establish(void);

static inline const papi_sde_fptr_struct_t *provider_interface(void)
{
    const struct sde_provider *provider = known_provider;
    return &(__builtin_expect(provider != NULL, 1) ? provider : provider_establish())->interface;
}

#endif
