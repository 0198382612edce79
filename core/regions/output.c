#include "regions/output.h"

#include <errno.h>
#include <string.h>

#include "system/own_io.h"

struct output output_to_file(int fd, char *buffer, size_t size)
{
    buffer[0] = '\0';
    return (struct output){.text = buffer, .size = size, .fd = fd};
}

struct output output_to_text(char *text, size_t size)
{
    return output_to_file(-1, text, size);
}

int output_flush(struct output *output)
{
    for (size_t done = 0; done < output->used && !output->error;) {
        const ssize_t written = own_io_write(output->fd, output->text + done, output->used - done);
        if (written <= 0)
            output->error = written < 0 ? errno : EIO;
        else
            done += (size_t)written;
    }
    output->used = 0;
    return output->error;
}

void output_bytes(struct output *output, const char *bytes, size_t length)
{
    while (length && !output->error) {
        const size_t room = output->size - 1 - output->used;
        const size_t part = length < room ? length : room;
        memcpy(output->text + output->used, bytes, part);
        output->used += part;
        output->text[output->used] = '\0';
        bytes += part;
        length -= part;
        if (length && output->fd < 0)
            output->error = ENAMETOOLONG;
        else if (length)
            output_flush(output);
    }
}

void output_text(struct output *output, const char *text)
{
    output_bytes(output, text, strlen(text));
}

void output_digits(struct output *output, uint64_t number, unsigned base, size_t width)
{
    char digits[sizeof "18446744073709551615"];
    size_t first = sizeof digits;
    do {
        digits[--first] = "0123456789abcdef"[number % base];
        number /= base;
    } while (first && (number || sizeof digits - first < width));
    output_bytes(output, digits + first, sizeof digits - first);
}

void output_number(struct output *output, int64_t number)
{
    if (number < 0)
        output_text(output, "-");
    output_digits(output, number < 0 ? -(uint64_t)number : (uint64_t)number, 10, 1);
}

static long double power_of_ten(int exponent)
{
    long double power = 1;
    for (long double square = 10; exponent; exponent /= 2, square *= square)
        power *= exponent % 2 ? square : 1;
    return power;
}

/* printf would follow the program's locale, and is not safe in a signal handler. */
void output_real(struct output *output, double number)
{
    const long double size = number < 0 ? -number : number;
    int exponent = 0;
    long double scaled = size;
    while (size != 0 && (scaled < 1e16L || scaled >= 1e18L)) {
        exponent += scaled < 1e16L ? -1 : 1;
        scaled = exponent < 0 ? size * power_of_ten(-exponent) : size / power_of_ten(exponent);
    }
    uint64_t digits = (uint64_t)(scaled + 0.5L);
    for (; exponent < 0 && digits % 10 == 0; digits /= 10)
        exponent++;

    output_text(output, number < 0 ? "-" : "");
    if (exponent < 0 && exponent > -20) {
        const uint64_t unit = (uint64_t)power_of_ten(-exponent);
        output_digits(output, digits / unit, 10, 1);
        output_text(output, ".");
        output_digits(output, digits % unit, 10, (size_t)-exponent);
    } else {
        output_digits(output, digits, 10, 1);
        if (exponent)
            output_after(output, "e", exponent);
    }
}

/* Returns the length of the UTF-8 character, or 0 for a stray, overlong or surrogate sequence. */
static size_t character_length(const unsigned char *bytes)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8)
        return 0;
    const size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code < smallest[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

void output_string(struct output *output, const char *text)
{
    output_text(output, "\"");
    while (*text) {
        const unsigned char byte = (unsigned char)*text;
        const size_t length = character_length((const unsigned char *)text);
        if (length == 0 || byte < ' ') {
            output_text(output, length ? "\\u00" : "\\\\x");
            output_digits(output, byte, 16, 2);
        } else {
            if (byte == '"' || byte == '\\')
                output_text(output, "\\");
            output_bytes(output, text, length);
        }
        text += length ? length : 1;
    }
    output_text(output, "\"");
}

static uint64_t days_in(uint64_t year, uint64_t month)
{
    static const uint8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool leaps = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (month == 2 && leaps ? 1U : 0U);
}

/* gmtime_r would take a lock. */
void output_time(struct output *output, uint64_t seconds, const char *pattern)
{
    enum { LAST_YEAR = 9999 };
    uint64_t year = 1970;
    uint64_t month = 1;
    uint64_t day = seconds / 86400;
    while (day >= days_in(year, month) && year < LAST_YEAR) {
        day -= days_in(year, month);
        year += month / 12;
        month = month % 12 + 1;
    }
    const uint64_t fields[] = {year,        month, day + 1, seconds / 3600 % 24, seconds / 60 % 60,
                               seconds % 60};
    for (size_t next = 0; *pattern; pattern++) {
        if (*pattern == '%' && next < sizeof fields / sizeof *fields)
            output_digits(output, fields[next++], 10, 2);
        else
            output_bytes(output, pattern, 1);
    }
}

void output_after(struct output *output, const char *text, int64_t number)
{
    output_text(output, text);
    output_number(output, number);
}

struct output_list output_open(struct output *output, const char *text)
{
    output_text(output, text);
    return (struct output_list){output, false};
}

void output_item(struct output_list *list, const char *text)
{
    output_text(list->output, list->has_member ? "," : "");
    output_string(list->output, text);
    list->has_member = true;
}

void output_key(struct output_list *list, const char *key)
{
    output_item(list, key);
    output_text(list->output, ":");
}
