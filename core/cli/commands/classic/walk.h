/*
 * Going through events for the classic utilities. A component that cannot work has none, and any
 * other failure of the library ends the program.
 */
#ifndef CLI_CLASSIC_WALK_H
#define CLI_CLASSIC_WALK_H

#include <papillon.h>
#include <stdbool.h>

struct walk {
    int code;
    int modifier;
    int component, last_component; /* of natives */
    PAPI_event_info_t info;        /* of the event that walk_next reached */
};

/* The mask is PAPI_PRESET_MASK, PAPI_UE_MASK, or PAPI_NATIVE_MASK for those of all components. */
void walk_events(struct walk *walk, int mask);
void walk_natives_of(struct walk *walk, int component);
void walk_unit_masks(struct walk *walk, int native);
/* Stands on one event. */
void walk_to(struct walk *walk, const char *name);
bool walk_next(struct walk *walk);
/* The two halves of walk_next. Describing an event opens it, so it is the slow one. */
bool walk_step(struct walk *walk);
void walk_describe(struct walk *walk);

bool event_is_derived(const PAPI_event_info_t *info);
/* "NOT_DERIVED" also for an event that cannot be counted. */
const char *event_derivation(const PAPI_event_info_t *info);
/* As PAPI spells it: "perf::PAGE-FAULTS", and the core PMU's events without its name. */
const char *native_shown_name(const char *name);
const char *event_shown_name(const PAPI_event_info_t *info);
/* ":MASK" */
const char *event_unit_mask(const PAPI_event_info_t *info);
/* Prints the long description, the note in parentheses, and a newline. */
void event_print_description(const PAPI_event_info_t *info);

/* A new set with these events. */
int set_with(char *const *names, int count);
/* Could the event, or else it with one of its unit masks, be counted beside those of the set? */
bool set_has_room_for(int set, int code);

#endif
