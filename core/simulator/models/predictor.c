#include "simulator/models/predictor.h"

enum confidence { PROBABLY_NOT_TAKEN, SURELY_NOT_TAKEN, PROBABLY_TAKEN, SURELY_TAKEN, CONFIDENCES };

/* After a branch that is not taken, and after one that is. */
static const uint8_t next_confidence[CONFIDENCES][2] = {
    [SURELY_NOT_TAKEN] = {SURELY_NOT_TAKEN, PROBABLY_NOT_TAKEN},
    [PROBABLY_NOT_TAKEN] = {SURELY_NOT_TAKEN, PROBABLY_TAKEN},
    [PROBABLY_TAKEN] = {PROBABLY_NOT_TAKEN, SURELY_TAKEN},
    [SURELY_TAKEN] = {PROBABLY_TAKEN, SURELY_TAKEN},
};

uint64_t predictor_run(struct predictor *predictor, const uint64_t *records, size_t count)
{
    /* Picking the branches out first saves one of our own that is hard to predict. */
    size_t branch_count = 0;
    for (size_t i = 0; i < count; i++) {
        predictor->branches[branch_count] = records[i];
        branch_count += record_kind(records[i]) == RECORD_BRANCH;
    }

    uint64_t mispredictions = 0;
    uint64_t history = predictor->history;
    for (size_t i = 0; i < branch_count; i++) {
        const uint64_t branch = predictor->branches[i];
        const uint8_t taken = record_detail(branch) & 1;
        uint8_t *prediction = &predictor->predictions[(branch ^ history) % PREDICTIONS];
        mispredictions += (*prediction >= PROBABLY_TAKEN) != taken;
        *prediction = next_confidence[*prediction][taken];
        history = history << 1 | taken;
    }
    predictor->history = history;
    return mispredictions;
}
