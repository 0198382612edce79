#include "cli/commands/report/formats.h"
#include "cli/page/page.h"

bool write_html(FILE *stream, const struct report *report)
{
    return page_write(stream, &(struct page_contents){.report = report});
}
