/* What the tests on made-up files of the host share. */
#ifndef HOST_FAKE_FILES_H
#define HOST_FAKE_FILES_H

#include "support/fake/fake_kernel.h"
#include "support/testing.h"

void put_number(const char *folder, const char *file, long long number);
void put_text(const char *folder, const char *file, const char *text);
/* Where the file really is. The result lasts until the next call. */
const char *real_path(const char *folder, const char *file);

/* A set of one event, which has been started. */
int counting(const char *event);
long long value_of(int set);

/* The component's events without their prefix, each followed by a space. */
const char *listing_of(const char *component);
/* Asserts that listing the component fails with the code and the words. */
void assert_cannot_work(const char *component, int code, const char *words);
papillon_event_t descriptor_of_event(const char *name);
const char *description_of(const char *name);

/* Puts the monotonic clock of this program forward. */
void pass_seconds(int seconds);

/* Has files' modes hold for root too. Call it in a child. */
void drop_privileges(void);

/* Each runs a group of tests and returns how many failed. */
int run_net_tests(void);
int run_stealtime_tests(void);
int run_coretemp_tests(void);
int run_powercap_tests(void);
int run_infiniband_tests(void);
int run_lustre_tests(void);

#endif
