#include "cli/model/series.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"

enum { FIRST_LETTER = '?', LETTER_BITS = 5, MORE = 1 << LETTER_BITS, ENTRY_SIZE = 48 };

/* Below this, a distance with its sign bit is exact in a double, which is what the page adds in. */
#define LARGE_VALUE 0x1p51L

static char *write_number(char *end, uint64_t number)
{
    for (; number >= MORE; number >>= LETTER_BITS)
        *end++ = (char)(FIRST_LETTER + MORE + number % MORE);
    *end++ = (char)(FIRST_LETTER + number);
    return end;
}

static uint64_t read_number(const char **text)
{
    uint64_t number = 0;
    for (unsigned shift = 0, bits = MORE; bits >= MORE; shift += LETTER_BITS) {
        bits = (unsigned)(*(*text)++ - FIRST_LETTER);
        number |= (uint64_t)(bits % MORE) << shift;
    }
    return number;
}

static char *write_value(char *end, long double value, int64_t *last_value)
{
    if (fabsl(value) >= LARGE_VALUE)
        return end + sprintf(end, "(%.20Lg)", value);
    const int64_t whole = (int64_t)(double)value, distance = whole - *last_value;
    if (whole != value)
        return end + sprintf(end, "(%.15Lg)", value);
    *last_value = whole;
    return write_number(end, (uint64_t)(distance < 0 ? -2 * distance - 1 : 2 * distance));
}

bool series_add(struct series *series, struct series_entry entry)
{
    if (!isfinite(entry.value))
        return true;
    struct series_position *position = &series->end;
    char text[ENTRY_SIZE], *end = text;
    if (entry.member > position->next_member) {
        *end++ = '+';
        end = write_number(end, entry.member - position->next_member);
    }
    const size_t length = (size_t)(write_value(end, entry.value, &position->last_value) - text);
    if (!RESERVE(series->text, series->capacity, position->offset + length + 1))
        return false;
    memcpy(series->text + position->offset, text, length);
    position->offset += length;
    position->next_member = entry.member + 1;
    return true;
}

bool series_read(const struct series *series, struct series_position *position,
                 struct series_entry *entry)
{
    if (position->offset == series->end.offset)
        return false;
    const char *text = series->text + position->offset;
    if (*text == '+') {
        text++;
        position->next_member += (uint32_t)read_number(&text);
    }
    if (*text == '(') {
        char *end;
        entry->value = strtold(text + 1, &end);
        text = end + 1;
    } else {
        const int64_t number = (int64_t)read_number(&text);
        position->last_value += number % 2 ? -(number + 1) / 2 : number / 2;
        entry->value = position->last_value;
    }
    entry->member = position->next_member++;
    position->offset = (size_t)(text - series->text);
    return true;
}
