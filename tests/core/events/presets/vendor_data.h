/* The vendors' lists of events, as Linux keeps them in tools/perf/pmu-events/arch. */
#ifndef PRESETS_VENDOR_DATA_H
#define PRESETS_VENDOR_DATA_H

#include <jansson.h>
#include <stdbool.h>

#include "sources/perf/cpus/signature.h"

enum { FOLDER_SIZE = 64 };

/* Gives the folder that the map names for the CPU, such as "x86/icelakex", or "". */
void vendor_folder_of(const char *root, struct cpu_signature cpu, char folder[FOLDER_SIZE]);

/*
 * The events of one core PMU, which is "" unless the CPU is hybrid. The folder "arm64" has those
 * that the architecture defines. The caller frees the result.
 */
json_t *vendor_events(const char *root, const char *folder, const char *pmu);

struct vendor_code {
    uint64_t config;
    uint64_t config1;
    char errata[256]; /* with commas or spaces between them */
};

/* Joins the masks and modifiers of a term. Returns false if the vendor lists no such event. */
bool vendor_encode(const json_t *events, enum cpu_vendor vendor, const char *term,
                   struct vendor_code *code);

#endif
