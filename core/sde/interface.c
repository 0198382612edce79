/* What libsde exports. All but the orders forward to the process's one provider. */
#include <math.h>

#include "sde/provider.h"

int _sde_be_verbose; /* NOLINT(*-reserved-identifier) */
int _sde_debug;      /* NOLINT(*-reserved-identifier) */

papi_handle_t papi_sde_init(const char *library)
{
    return provider_interface()->init(library);
}

int papi_sde_shutdown(papi_handle_t library)
{
    return provider_interface()->shutdown(library);
}

int papi_sde_register_counter(papi_handle_t library, const char *name, int mode, int type,
                              void *variable)
{
    return provider_interface()->register_counter(library, name, mode, type, variable);
}

int papi_sde_register_counter_cb(papi_handle_t library, const char *name, int mode, int type,
                                 papi_sde_fptr_t callback, void *argument)
{
    return provider_interface()->register_counter_cb(library, name, mode, type, callback, argument);
}

int papi_sde_unregister_counter(papi_handle_t library, const char *name)
{
    return provider_interface()->unregister_counter(library, name);
}

int papi_sde_describe_counter(papi_handle_t library, const char *name, const char *description)
{
    return provider_interface()->describe_counter(library, name, description);
}

int papi_sde_add_counter_to_group(papi_handle_t library, const char *name, const char *group,
                                  uint32_t operation)
{
    return provider_interface()->add_counter_to_group(library, name, group, operation);
}

int papi_sde_create_counter(papi_handle_t library, const char *name, int mode, void **counter)
{
    return provider_interface()->create_counter(library, name, mode, counter);
}

int papi_sde_inc_counter(void *counter, long long increment)
{
    return provider_interface()->inc_counter(counter, increment);
}

int papi_sde_reset_counter(void *counter)
{
    return provider_interface()->reset_counter(counter);
}

void *papi_sde_get_counter_handle(papi_handle_t library, const char *name)
{
    return provider_interface()->get_counter_handle(library, name);
}

int papi_sde_create_recorder(papi_handle_t library, const char *name, size_t size,
                             int (*order)(const void *left, const void *right), void **recorder)
{
    return provider_interface()->create_recorder(library, name, size, order, recorder);
}

int papi_sde_record(void *recorder, size_t size, const void *value)
{
    return provider_interface()->record(recorder, size, value);
}

int papi_sde_reset_recorder(void *recorder)
{
    return provider_interface()->reset_recorder(recorder);
}

int papi_sde_create_counting_set(papi_handle_t library, const char *name, void **set)
{
    return provider_interface()->create_counting_set(library, name, set);
}

int papi_sde_counting_set_insert(void *set, size_t size, size_t key_size, const void *element,
                                 uint32_t type_id)
{
    return provider_interface()->counting_set_insert(set, size, key_size, element, type_id);
}

int papi_sde_counting_set_remove(void *set, size_t key_size, const void *element, uint32_t type_id)
{
    return provider_interface()->counting_set_remove(set, key_size, element, type_id);
}

static int order_of_wholes(long long left, long long right)
{
    return (left > right) - (left < right);
}

/* A NaN comes last, since sorting needs every pair to have an order. */
static int order_of_reals(double left, double right)
{
    return isunordered(left, right) ? !!isnan(left) - !!isnan(right)
                                    : (left > right) - (left < right);
}

int papi_sde_compare_long_long(const void *left, const void *right)
{
    return order_of_wholes(*(const long long *)left, *(const long long *)right);
}

int papi_sde_compare_int(const void *left, const void *right)
{
    return order_of_wholes(*(const int *)left, *(const int *)right);
}

int papi_sde_compare_double(const void *left, const void *right)
{
    return order_of_reals(*(const double *)left, *(const double *)right);
}

int papi_sde_compare_float(const void *left, const void *right)
{
    return order_of_reals(*(const float *)left, *(const float *)right);
}
