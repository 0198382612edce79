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
