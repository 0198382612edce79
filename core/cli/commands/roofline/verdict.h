/* Says in a few sentences what bounds a kernel, how near it comes, and what would help. */
#ifndef CLI_ROOFLINE_VERDICT_H
#define CLI_ROOFLINE_VERDICT_H

#include "cli/commands/roofline/results.h"

enum { VERDICT_SIZE = 512, FIGURE_TEXT_SIZE = 32 };

struct verdict {
    char text[VERDICT_SIZE];
};

struct verdict verdict_on(const struct kernel *kernel);

/* Three significant digits, such as 0.0833 or 125. It is "-" unless finite. */
const char *format_figure(char text[FIGURE_TEXT_SIZE], double number);

#endif
