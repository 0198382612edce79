/*
 * The words that a lease needs of the host's files, each of which stays open and is read once for
 * all of them. The caller keeps other threads and signal handlers out.
 */
#ifndef SOURCES_HOST_READINGS_H
#define SOURCES_HOST_READINGS_H

#include "sources/host/host_counter.h"
#include "sources/source.h"

struct reading {
    uint64_t value;
    uint64_t identity; /* a hash, or 0 if there is none */
};

/* It fits an atomic word. */
struct host_failure {
    int32_t error;    /* an errno, for HOST_UNREADABLE */
    uint16_t fault;   /* an enum host_fault */
    uint16_t counter; /* its index in the request */
};

struct readings;

/* Gives NULL if there is no memory. The request's encodings must outlive the result. */
struct readings *readings_create(const struct request *request);
void readings_destroy(struct readings *readings);

/* Closes any files that are open, and opens those that have their names now. */
struct host_failure readings_open(struct readings *readings);
/* Takes a reading for each counter. Safe in a signal handler. */
struct host_failure readings_take(struct readings *readings, struct reading *taken);

#endif
