/* Hardware breakpoints as events: mem:ADDRESS[/LENGTH][:ACCESS][:MODIFIERS]. */
#ifndef SOURCES_PERF_NAMES_BREAKPOINT_H
#define SOURCES_PERF_NAMES_BREAKPOINT_H

#include "sources/perf/names/parser.h"

name_parser breakpoint_parse;

#endif
