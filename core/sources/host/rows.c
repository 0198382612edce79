#include "sources/host/rows.h"

#include <errno.h>
#include <string.h>

#include "system/own_io.h"

void rows_begin(struct rows *rows, int fd)
{
    rows->fd = fd;
    rows->failure = 0;
    rows->offset = 0;
    rows->has_ended = false;
    rows->rest = (struct span){rows->buffer, 0};
}

/* The kernel gives whole records, so a short read need not be the last. */
static void read_more(struct rows *rows)
{
    const size_t kept = rows->rest.length;
    if (kept)
        memmove(rows->buffer, rows->rest.start, kept);
    const ssize_t length =
        own_io_read_at(rows->fd, rows->buffer + kept, sizeof rows->buffer - kept, rows->offset);
    rows->has_ended = length <= 0;
    rows->failure = length < 0 ? errno : 0;
    rows->offset += length < 0 ? 0 : length;
    rows->rest = (struct span){rows->buffer, length < 0 ? 0 : kept + (size_t)length};
}

static bool has_whole_row(const struct rows *rows)
{
    return rows->rest.length == sizeof rows->buffer ||
           (rows->rest.length && memchr(rows->rest.start, '\n', rows->rest.length));
}

static struct span without_indent(struct span row)
{
    while (row.length && row.start[0] == ' ')
        row = (struct span){row.start + 1, row.length - 1};
    return row;
}

bool rows_next(struct rows *rows, struct span *row)
{
    while (!rows->has_ended && !has_whole_row(rows))
        read_more(rows);
    if (rows->rest.length == 0)
        return false;
    *row = without_indent(span_cut(&rows->rest, '\n'));
    return true;
}

bool row_skip_name(struct span *row, const char *name)
{
    size_t length = 0;
    for (; name[length]; length++)
        if (length == row->length || (row->start[length] != name[length] &&
                                      !(row->start[length] == ' ' && name[length] == '_')))
            return false;
    if (length && name[length - 1] != ':' && length < row->length && row->start[length] != ' ')
        return false;
    *row = (struct span){row->start + length, row->length - length};
    return true;
}

struct span row_word(struct span row, uint32_t index)
{
    for (;; index--) {
        row = without_indent(row);
        const struct span word = span_cut(&row, ' ');
        if (index == 0)
            return word;
    }
}
