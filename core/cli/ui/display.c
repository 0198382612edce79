#include "cli/ui/display.h"

#include <langinfo.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

enum { DEFAULT_WIDTH = 100, LEAST_WIDTH = 40, GREATEST_WIDTH = 10000, LEAST_ROOM = 20 };

/* Names are UTF-8 whatever the user's locale. Without this one, all beyond ASCII is escaped. */
static locale_t utf8_locale;
static bool has_unicode;

static void load_locales(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t users = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (!users)
        return;
    has_unicode = strcmp(nl_langinfo_l(CODESET, users), "UTF-8") == 0;
    if (has_unicode && !utf8_locale)
        utf8_locale = users;
    else
        freelocale(users);
}

static void require_locales(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locales);
}

bool display_has_unicode(void)
{
    require_locales();
    return has_unicode;
}

static bool changes_direction(wchar_t letter)
{
    return letter == 0x061c || letter == 0x200e || letter == 0x200f ||
           (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
}

struct glyph {
    char shown[sizeof "\\U0010ffff"];
    size_t width;
};

static struct glyph take_unusual_glyph(const char **text)
{
    require_locales();
    const locale_t previous = uselocale(utf8_locale);
    wchar_t letter = 0;
    const size_t length = mbrtowc(&letter, *text, strnlen(*text, 4), &(mbstate_t){0});
    const bool is_valid = length <= 4 && letter <= 0x10ffff;
    const int width = is_valid && !changes_direction(letter) ? wcwidth(letter) : -1;
    uselocale(previous);

    struct glyph glyph = {0};
    if (width >= 0)
        memcpy(glyph.shown, *text, length);
    else if (letter == '\n' || letter == '\t')
        snprintf(glyph.shown, sizeof glyph.shown, "\\%c", letter == '\n' ? 'n' : 't');
    else if (!is_valid || length == 1)
        snprintf(glyph.shown, sizeof glyph.shown, "\\x%02x", (unsigned char)**text);
    else
        snprintf(glyph.shown, sizeof glyph.shown, letter > 0xffff ? "\\U%08x" : "\\u%04x",
                 (unsigned)letter);
    glyph.width = width >= 0 ? (size_t)width : strlen(glyph.shown);
    *text += is_valid ? length : 1;
    return glyph;
}

static struct glyph take_glyph(const char **text)
{
    if (**text >= ' ' && **text <= '~')
        return (struct glyph){.shown = {*(*text)++}, .width = 1};
    return take_unusual_glyph(text);
}

/* Shows what lies before the end, as far as the width allows, and moves the text past it. */
static size_t show(FILE *stream, const char **text, const char *end, size_t width)
{
    size_t used = 0;
    while (*text < end) {
        const char *rest = *text;
        const struct glyph glyph = take_glyph(&rest);
        if (glyph.width > width - used)
            break;
        if (stream)
            fputs(glyph.shown, stream);
        used += glyph.width;
        *text = rest;
    }
    return used;
}

size_t display_text(FILE *stream, const char *text)
{
    return show(stream, &text, text + strlen(text), SIZE_MAX);
}

static const char *ellipsis(void)
{
    return display_has_unicode() ? "…" : "...";
}

size_t display_start(FILE *stream, const char *text, size_t width)
{
    if (display_text(NULL, text) <= width)
        return display_text(stream, text);
    const size_t head =
        show(stream, &text, text + strlen(text), width - display_text(NULL, ellipsis()));
    return head + display_text(stream, ellipsis());
}

size_t display_fitted(FILE *stream, const char *text, size_t width)
{
    size_t remaining = display_text(NULL, text);
    if (remaining <= width)
        return display_text(stream, text);
    const size_t head = show(stream, &text, text + strlen(text), (width - 1) / 2);
    const size_t used = head + display_text(stream, ellipsis());
    for (remaining -= head; used + remaining > width;)
        remaining -= take_glyph(&text).width;
    return used + display_text(stream, text);
}

void display_paragraph(FILE *stream, size_t column, const char *text, enum long_words long_words)
{
    const size_t width = display_width(stream);
    const size_t room = width > column + LEAST_ROOM ? width - column : LEAST_ROOM;
    const char *const end = text + strlen(text);
    for (bool is_first = true; *(text += strspn(text, " ")); is_first = false) {
        const char *cut = text;
        show(NULL, &cut, end, room);
        const char *space = cut < end ? memrchr(text, ' ', (size_t)(cut - text) + 1) : NULL;
        if (!space && long_words == LONG_WORDS_STAY_WHOLE)
            space = strchrnul(cut, ' ');
        if (!is_first)
            fprintf(stream, "\n%*s", (int)column, "");
        show(stream, &text, space ? space : cut, SIZE_MAX);
    }
    fputc('\n', stream);
}

char *display_escaped(const char *text)
{
    char *escaped = malloc(strlen(text) * strlen("\\xff") + 1), *end = escaped;
    if (!escaped)
        return NULL;
    for (*end = '\0'; *text;) {
        const struct glyph glyph = take_glyph(&text);
        end = stpcpy(end, glyph.shown);
    }
    return escaped;
}

void display_bold(FILE *stream, bool is_bold)
{
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (!(no_color && *no_color) && terminal && strcmp(terminal, "dumb") != 0 &&
        isatty(fileno(stream)))
        fputs(is_bold ? "\033[1m" : "\033[m", stream);
}

size_t display_width(FILE *stream)
{
    const char *columns = getenv("COLUMNS");
    long width = columns ? strtol(columns, NULL, 10) : 0;
    struct winsize window;
    if (width <= 0 && ioctl(fileno(stream), TIOCGWINSZ, &window) == 0)
        width = window.ws_col;
    if (width <= 0 || width > GREATEST_WIDTH)
        return DEFAULT_WIDTH;
    return width < LEAST_WIDTH ? LEAST_WIDTH : (size_t)width;
}

static const char *format_unknown(char text[NUMBER_TEXT_SIZE])
{
    return memcpy(text, "-", sizeof "-");
}

static const char *format_scientific(char text[NUMBER_TEXT_SIZE], long double number)
{
    snprintf(text, NUMBER_TEXT_SIZE, "%.3Lg", number);
    return text;
}

const char *format_count(char text[NUMBER_TEXT_SIZE], long double count)
{
    if (!(fabsl(count) < 1e30L))
        return isnan(count) ? format_unknown(text) : format_scientific(text, count);
    char digits[NUMBER_TEXT_SIZE];
    const int length = snprintf(digits, sizeof digits, "%.0Lf", fabsl(count));
    char *end = text;
    if (count < -0.5L)
        *end++ = '-';
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    *end = '\0';
    return text;
}

/* Three digits, in the first unit that needs no more. Each unit is 1,000 of the one before. */
static const char *format_in_units(char text[NUMBER_TEXT_SIZE], long double number,
                                   const char *const *units)
{
    for (; fabsl(number) >= 999.5L && units[1]; units++)
        number /= 1000;
    const int decimals = fabsl(number) >= 99.95L ? 0 : fabsl(number) >= 9.995L ? 1 : 2;
    snprintf(text, NUMBER_TEXT_SIZE, "%.*Lf%s", decimals, number, *units);
    return text;
}

const char *format_short(char text[NUMBER_TEXT_SIZE], long double number)
{
    static const char *const units[] = {"", " k", " M", " G", " T", " P", " E", NULL};
    const long double size = fabsl(number);
    if (isnan(number))
        return format_unknown(text);
    if (size < 99999.5L && (size >= 100 || number == rintl(number)))
        return format_count(text, number);
    if (size >= 1 && size < 1e21L)
        return format_in_units(text, number, units);
    return format_scientific(text, number);
}

const char *format_real(char text[NUMBER_TEXT_SIZE], long double number)
{
    if (!(fabsl(number) < 1e5L))
        return format_count(text, number);
    snprintf(text, NUMBER_TEXT_SIZE, "%.6Lg", number);
    return text;
}

const char *format_duration(char text[NUMBER_TEXT_SIZE], long double nanoseconds)
{
    const char *const units[] = {display_has_unicode() ? " µs" : " us", " ms", " s", NULL};
    if (isnan(nanoseconds))
        return format_unknown(text);
    if (fabsl(nanoseconds) >= 999.5L)
        return format_in_units(text, nanoseconds / 1000, units);
    snprintf(text, NUMBER_TEXT_SIZE, nanoseconds == 0 ? "%.0Lf" : "%.0Lf ns", nanoseconds);
    return text;
}

const char *format_percent(char text[NUMBER_TEXT_SIZE], long double share)
{
    if (isnan(share))
        return format_unknown(text);
    snprintf(text, NUMBER_TEXT_SIZE, "%.*Lf%%", fabsl(share) >= 0.9995L ? 0 : 1, 100 * share);
    return text;
}

const char *format_bar(char text[NUMBER_TEXT_SIZE], long double share)
{
    enum { EIGHTHS = 8 };
    static const char *const blocks[EIGHTHS + 1] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    char *end = text;
    *end = '\0';
    for (long left = isnan(share) ? 0 : lrintl(fminl(share, 1) * BAR_WIDTH * EIGHTHS); left > 0;
         left -= EIGHTHS)
        end = stpcpy(end, display_has_unicode() ? blocks[left < EIGHTHS ? left : EIGHTHS]
                          : left >= EIGHTHS / 2 ? "#"
                                                : "");
    return text;
}

const char *format_counted(char text[PHRASE_SIZE], long double count, const char *one,
                           const char *many)
{
    char number[NUMBER_TEXT_SIZE];
    snprintf(text, PHRASE_SIZE, "%s %s", format_count(number, count), count == 1 ? one : many);
    return text;
}
