/* The options that belong to one event set. */
#ifndef API_SET_OPTIONS_H
#define API_SET_OPTIONS_H

#include <papi.h>

enum { NOT_A_SET_OPTION = -1000 };

/* As PAPI_get_opt and PAPI_set_opt, or NOT_A_SET_OPTION with no failure recorded. */
int set_option_get(int option, PAPI_option_t *value);
int set_option_change(int option, const PAPI_option_t *value);

int check_domain(int domain);
/* Checks it too. PAPI_DOM_ALL stands for what the process may count, which may be user mode. */
int settle_domain(int *domain);
int check_granularity(int granularity);

#endif
