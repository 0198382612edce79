/* The component nvml: what NVIDIA's management library tells of each GPU. */
#ifndef SOURCES_NVML_NVML_SOURCE_H
#define SOURCES_NVML_NVML_SOURCE_H

#include "sources/source.h"

extern const struct source nvml_source;

#endif
