#ifndef DECODING_CASES_H
#define DECODING_CASES_H

void every_mnemonic_is_reached(void **state);
void arithmetic_follows_from_the_spelling(void **state);
void accesses_follow_from_the_spelling(void **state);
void addresses_follow_from_the_bytes(void **state);
void arithmetic_with_known_answers(void **state);
void accesses_with_known_answers(void **state);
void accesses_are_those_of_this_cpu(void **state);

#endif
