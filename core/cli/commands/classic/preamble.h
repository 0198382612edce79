/* The block on the machine with which most of the classic utilities begin. */
#ifndef CLI_CLASSIC_PREAMBLE_H
#define CLI_CLASSIC_PREAMBLE_H

#include <papillon.h>

enum { PREAMBLE_WIDTH = 80 };

void preamble_print(const char *title);
/* Prints its row on the codes of another CPU, if they are in use. */
void preamble_print_warning(void);
/* Prints "7.2.0.0" and a newline. */
void preamble_print_version(void);
int preamble_cpus_per_node(const PAPI_hw_info_t *hardware);
/* Found once, since that opens counters. */
const papillon_machine_t *preamble_machine(void);

#endif
