#include "text.h"

#include <papillon.h>
#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

void print_wrapped(int column, const char *text)
{
    int position = column;
    while (*(text += strspn(text, " "))) {
        const int length = (int)strcspn(text, " ");
        if (position > column && position + 1 + length > LINE_WIDTH)
            position = printf("\n%*s", column, "") - 1;
        position += printf("%s%.*s", position > column ? " " : "", length, text);
        text += length;
    }
    putchar('\n');
}

static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

const char *cause_without(const char *event)
{
    return after(after(after(papillon_last_error(), event), " cannot be counted:"), " ");
}

const char *kind_name(int code)
{
    switch (papillon_event_kind(code)) {
    case PAPILLON_KIND_HARDWARE:
        return "hardware";
    case PAPILLON_KIND_SOFTWARE:
        return "software";
    case PAPILLON_KIND_BREAKPOINT:
        return "breakpoint";
    case PAPILLON_KIND_SIMULATED:
        return "simulated";
    case PAPILLON_KIND_MODELLED:
        return "modelled";
    default:
        return "other";
    }
}
