/* Prints what was found as tables. */
#include <stdio.h>

#include "cli/commands/verify/verification.h"
#include "cli/ui/event_text.h"
#include "cli/ui/table.h"

enum { CELL_SIZE = 48 };
/* Below this, a count is put down to the loop around the operations. */
#define NOTABLE_RESPONSE 0.1

static const char *spell_range(struct range range, char cell[CELL_SIZE])
{
    if (range.low == range.high)
        snprintf(cell, CELL_SIZE, "%.3f", range.low);
    else if (isinf(range.high))
        snprintf(cell, CELL_SIZE, "%.2f or more", range.low);
    else
        snprintf(cell, CELL_SIZE, "%.2f to %.2f", range.low, range.high);
    return cell;
}

static const char *spell_verdict(const struct judgement *judgement, char cell[CELL_SIZE])
{
    if (isnan(judgement->factor))
        return verdict_name(judgement->verdict);
    snprintf(cell, CELL_SIZE, "%s x%.3g", verdict_name(judgement->verdict), judgement->factor);
    return cell;
}

enum { PRESET_COLUMNS = 3, MEASURED_COLUMNS = 2, COMPARISON_COLUMNS = 4, INDENT = 2 };
static const struct column preset_columns[PRESET_COLUMNS] = {
    {.width = 13}, {.gap = 1, .width = 10}, {.gap = 1, .width = 13}};
static const struct column comparison_columns[COMPARISON_COLUMNS] = {
    {.width = 17},
    {.gap = 1, .width = 9, .alignment = FLUSH_RIGHT},
    {.gap = 1, .width = 14, .alignment = FLUSH_RIGHT},
    {.gap = 1, .width = 15, .alignment = FLUSH_RIGHT}};
static const char *const comparison_headings[COMPARISON_COLUMNS] = {"Kernel", "Measured",
                                                                    "Expected", "Accepted"};

static void put_preset(struct row *row, const char *name, const char *kind, const char *verdict)
{
    row_put_all(row, preset_columns, (const char *[]){name, kind, verdict}, PRESET_COLUMNS);
    row_skip(row, 1);
}

static void put_comparison(struct row *row, const struct comparison *comparison)
{
    char measured[CELL_SIZE], ideal[CELL_SIZE], accepted[CELL_SIZE];
    snprintf(measured, sizeof measured, "%.3f", comparison->measured);
    const char *const cells[] = {comparison->kernel->name, measured,
                                 spell_range(comparison->expectation.ideal, ideal),
                                 spell_range(comparison->expectation.accepted, accepted)};
    row_put_all(row, comparison_columns, cells,
                comparison->verdict == VERDICT_NO_KERNEL ? MEASURED_COLUMNS : COMPARISON_COLUMNS);
}

static const char *liveness(const struct response *response)
{
    return response->ever_counted ? "it counts, but no kernel has a known count for it"
                                  : "it counted nothing";
}

static void print_row(const struct response *response, const struct judgement *judgement)
{
    char verdict[CELL_SIZE];
    struct row row = {.stream = stdout};
    put_preset(&row, response->event.symbol, kind_name((int)response->event.event_code),
               spell_verdict(judgement, verdict));
    if (judgement->clearest.kernel) {
        put_comparison(&row, &judgement->clearest);
        row_end(&row);
    } else {
        row_end_wrapped(&row, response->failure[0] ? response->failure : liveness(response),
                        LONG_WORDS_STAY_WHOLE);
    }
}

static void print_pmu_warning(void)
{
    if (!papillon_pmu_warning())
        return;
    print_labelled("Wrong PMU: ", papillon_pmu_warning());
    putchar('\n');
}

void verification_print_summary(const struct verification *verification)
{
    print_pmu_warning();
    printf("Counts for one operation, on the most telling of %zu kernels.\n\n",
           verification->kernels.count);
    struct row row = {.stream = stdout};
    put_preset(&row, "Preset", "Kind", "Verdict");
    row_put_all(&row, comparison_columns, comparison_headings, COMPARISON_COLUMNS);
    row_end(&row);
    size_t tally[VERDICTS] = {0};
    for (size_t i = 0; i < verification->count; i++) {
        const struct response *response = &verification->responses[i];
        const struct judgement judgement = response_judge(response, &verification->kernels);
        print_row(response, &judgement);
        tally[judgement.verdict]++;
    }

    printf("\n%zu preset%s", verification->count, verification->count == 1 ? "" : "s");
    for (enum verdict verdict = VERDICT_EXACT; verdict < VERDICTS; verdict++)
        if (verdict != VERDICT_FAILED || tally[verdict])
            printf("%c %zu %s", verdict == VERDICT_EXACT ? ':' : ',', tally[verdict],
                   verdict_name(verdict));
    puts(".");
    if (tally[VERDICT_WRONG])
        puts("`papi verify PRESET` shows every kernel, and `papi list PRESET` the definition.");
    if (tally[VERDICT_DEAD])
        puts("A dead preset names an event that this CPU lacks, or that a hypervisor withholds.");
}

/* Names the kernels that come within a tenth of the largest response. */
static void print_strongest(const struct response *response, const struct kernels *kernels)
{
    double largest = 0;
    for (size_t i = 0; i < kernels->count; i++)
        largest = fmax(largest, response->per_operation[i]);
    if (largest < NOTABLE_RESPONSE) {
        puts(response->ever_counted ? "It counts, but hardly with the operations of any kernel."
                                    : "It counted nothing: no kernel causes it, or it is dead.");
        return;
    }
    char names[MAX_KERNELS * (KERNEL_NAME_SIZE + 1)] = "";
    size_t length = 0;
    for (size_t i = 0; i < kernels->count; i++)
        if (response->per_operation[i] >= 0.9 * largest)
            length += (size_t)snprintf(names + length, sizeof names - length, " %s",
                                       kernels->list[i].name);
    print_labelled("Responds most to: ", names);
}

static void print_event(const struct response *response, const struct kernels *kernels)
{
    const PAPI_event_info_t *event = &response->event;
    printf("%s (%s), for one operation of each kernel\n", event->symbol,
           kind_name((int)event->event_code));
    if (event->note[0])
        print_labelled("Note: ", event->note);
    if (response->failure[0]) {
        print_labelled("Verdict: failed. ", response->failure);
        return;
    }
    const struct judgement judgement = response_judge(response, kernels);
    putchar('\n');
    struct row row = {.stream = stdout};
    row_skip(&row, INDENT);
    row_put_all(&row, comparison_columns, comparison_headings,
                judgement.compared ? COMPARISON_COLUMNS : MEASURED_COLUMNS);
    row_end(&row);
    for (size_t i = 0; i < kernels->count; i++) {
        const struct comparison comparison = response_compare(response, kernels, i);
        row_skip(&row, INDENT);
        put_comparison(&row, &comparison);
        if (comparison.verdict == VERDICT_CLOSE || comparison.verdict == VERDICT_WRONG)
            row_put(&row, (struct column){.gap = 2}, verdict_name(comparison.verdict));
        row_end(&row);
    }
    putchar('\n');

    char verdict[CELL_SIZE];
    if (judgement.verdict == VERDICT_WRONG)
        printf("Verdict: %s on %s. It is wrong on %zu of %zu kernels.\n",
               spell_verdict(&judgement, verdict), judgement.clearest.kernel->name, judgement.wrong,
               judgement.compared);
    else if (IS_PRESET((int)event->event_code))
        printf("Verdict: %s.\n", verdict_name(judgement.verdict));
    else
        print_strongest(response, kernels);
}

void verification_print_in_full(const struct verification *verification)
{
    print_pmu_warning();
    for (size_t i = 0; i < verification->count; i++) {
        if (i)
            putchar('\n');
        print_event(&verification->responses[i], &verification->kernels);
    }
}
