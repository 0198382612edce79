#include "cli/readers/losses.h"

bool note_lost_values(struct profile *profile, const struct lost_values *lost)
{
    for (size_t i = 0; i < profile->quantity_count; i++) {
        const struct quantity *quantity = &profile->quantities[i];
        const char *unreadable =
            quantity->descriptor.is_real
                ? "The report leaves out the calls whose value is not a decimal number."
                : "The report leaves out the calls whose value is not a 64-bit integer.";
        if ((lost->is_unreadable[i] && !profile_note_loss(profile, quantity->name, unreadable)) ||
            (lost->overflows[i] &&
             !profile_note_loss(
                 profile, quantity->name,
                 "The report leaves out the calls that take its total beyond 64 bits.")))
            return false;
    }
    return true;
}
