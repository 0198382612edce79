/* The tests of the models, each of which runs on the plain paths and then on the fast ones. */
#ifndef MODELS_CASES_H
#define MODELS_CASES_H

#include "simulator/models/machine.h"
#include "simulator/models/record.h"
#include "support/testing.h"

void agrees_with_the_reference(void **state);

void reading_a_stream(void **state);
void scaling_in_place(void **state);
void rewriting_in_cache(void **state);
void copying_with_non_temporal_stores(void **state);
void combining_runs_out_of_buffers(void **state);
void striding(void **state);
void transposing_in_blocks(void **state);
void threads_share_the_last_level(void **state);

#endif
