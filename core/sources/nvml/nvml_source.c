#include "sources/nvml/nvml_source.h"

#include "sources/placeholder.h"

const struct source nvml_source = PLACEHOLDER("nvml");
