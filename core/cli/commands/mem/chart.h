/* What the terminal's plots and the SVG file have in common: the curves and their two log axes. */
#ifndef CLI_MEM_CHART_H
#define CLI_MEM_CHART_H

#include "cli/memory/results.h"

struct mem_chart {
    const struct mem_results *results;
    const char *title;
    enum mem_operation first, last; /* a curve each, where it was measured */
    int low, high;                  /* the vertical axis, as powers of two */
};

enum { MEM_MAX_CHARTS = 2 };

/* Leaves out a chart that would have no curve. */
size_t mem_make_charts(const struct mem_results *results, struct mem_chart charts[MEM_MAX_CHARTS]);

/* Positions, from 0 to 1 within the chart. The height is NAN where there is no figure. */
double mem_chart_x(const struct mem_chart *chart, uint64_t size);
double mem_chart_y(const struct mem_chart *chart, size_t size, enum mem_operation operation);

/* The next size for a label after this one, or 0. Begin with 0. */
uint64_t mem_chart_next_label(const struct mem_chart *chart, uint64_t size);

#endif
