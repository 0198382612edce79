/*
 * A set of hashes, each of the registers that a handler may see at some instruction. It lies in a
 * file beside the program, so that one run can fill it for another. It may hold a few false
 * members.
 */
#ifndef SEQUENCES_VIEWS_H
#define SEQUENCES_VIEWS_H

#include <stdbool.h>
#include <stdint.h>

bool open_views(const char *program, bool starts_empty);
void add_view(uint64_t hash);
bool has_view(uint64_t hash);

#endif
