#include "sources/sde/sde_source.h"

#include "sources/placeholder.h"

const struct source sde_source = PLACEHOLDER("sde");
