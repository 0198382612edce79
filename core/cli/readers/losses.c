#include "cli/readers/losses.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/support/basics.h"

bool note_loss(struct profile *profile, const char *subject, const char *text)
{
    struct profile_note *note = profile_add_note(profile, NOTE_DROPPED);
    return note && copy_text(&note->subject, subject) && copy_text(&note->text, text);
}

bool note_lost_values(struct profile *profile, const struct lost_values *lost)
{
    for (size_t i = 0; i < profile->quantity_count; i++) {
        const struct quantity *quantity = &profile->quantities[i];
        const char *unreadable =
            quantity->descriptor.is_real
                ? "The report leaves out the calls whose value is not a decimal number."
                : "The report leaves out the calls whose value is not a 64-bit integer.";
        if ((lost->is_unreadable[i] && !note_loss(profile, quantity->name, unreadable)) ||
            (lost->overflows[i] &&
             !note_loss(profile, quantity->name,
                        "The report leaves out the calls that take its total beyond 64 bits.")))
            return false;
    }
    return true;
}

bool leave_out_last_event(struct profile *profile)
{
    struct quantity *event = &profile->quantities[--profile->quantity_count];
    char text[ERROR_SENTENCE_SIZE + PAPI_MIN_STR_LEN];
    snprintf(text, sizeof text, "The report leaves it out, because %s.", error_sentence());
    const bool is_noted = note_loss(profile, event->name, text);
    free(event->name);
    *event = (struct quantity){0};
    return is_noted;
}
