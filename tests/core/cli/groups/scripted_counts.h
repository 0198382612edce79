/* FAKE_COUNTERS gives the fake PMU's counters, and FAKE_COUNTS what happens in each interval. */
#ifndef GROUPS_SCRIPTED_COUNTS_H
#define GROUPS_SCRIPTED_COUNTS_H

/* Its words are CODE=COUNT, with a raw code in hexadecimal, or "cycles" or "instructions". */
void count_as_scripted(void);

#endif
