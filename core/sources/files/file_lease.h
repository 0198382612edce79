/* Counting the events of a file source. struct source gives the contracts. */
#ifndef SOURCES_FILES_FILE_LEASE_H
#define SOURCES_FILES_FILE_LEASE_H

#include "sources/files/file_source.h"

int file_lease_check(const struct request *request, uint32_t known_good);
int file_lease_acquire(const struct request *request, struct lease **base);

/* The members of the struct source within a struct file_source. */
#define FILE_SOURCE(component)                                                                     \
    .name = (component), .introduce = file_source_introduce, .find = file_source_find,             \
    .list = file_source_list, .check = file_lease_check, .acquire = file_lease_acquire

#endif
