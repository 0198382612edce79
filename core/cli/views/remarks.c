#include "cli/views/remarks.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli/model/figures.h"
#include "cli/support/basics.h"
#include "cli/ui/display.h"

enum { LIST_WIDTH = 40, PLACES_SIZE = 2 * ID_SET_BRIEF_SIZE + 32 };

bool remark(struct remark_sink sink, const char *word, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        return REFUSE_NO_MEMORY();
    const bool is_taken = sink.take(sink.context, word, text);
    free(text);
    return is_taken;
}

static bool remark_on_missing_ranks(struct remark_sink sink, const struct job *job)
{
    const size_t count = job_missing_count(job);
    if (count == 0)
        return true;
    struct id_set missing = {0};
    char list[ID_SET_BRIEF_SIZE], number[NUMBER_TEXT_SIZE], size[NUMBER_TEXT_SIZE];
    const bool is_taken =
        job_missing_ranks(job, &missing) &&
        remark(sink, "Missing",
               "No file from %s %s (%s of %s%s). A rank leaves none if it is killed, or has no "
               "region. The totals and the balance leave %s out.",
               count == 1 ? "rank" : "ranks", id_set_brief(list, &missing, LIST_WIDTH),
               format_count(number, count), job->stated_size ? "" : "at least ",
               format_count(size, job_size(job)), count == 1 ? "it" : "them");
    id_set_free(&missing);
    return is_taken;
}

/* Open MPI passes the variable that loads the wrapper only to the ranks on its own host. */
static bool remark_on_unmarked_ranks(struct remark_sink sink, const struct job *job)
{
    const size_t count = id_set_size(&job->ranks_marking_mpi);
    char list[ID_SET_BRIEF_SIZE];
    return count == 0 || count == id_set_size(&job->ranks) ||
           remark(sink, "MPI",
                  "The time in MPI was marked only in %s %s. In the others, waiting counts as "
                  "work, so the balance is wrong. Start papi stat inside mpirun, or link "
                  "libpapi_mpi.",
                  count == 1 ? "rank" : "ranks",
                  id_set_brief(list, &job->ranks_marking_mpi, LIST_WIDTH));
}

/* Such as " (ranks 0-3, thread 1)", or nothing where the job leaves no choice. */
static const char *places(char text[PLACES_SIZE], const struct job *job, const struct note *note)
{
    const struct extent *extent = &note->extent;
    char list[ID_SET_BRIEF_SIZE], phrase[PHRASE_SIZE], *end = text;
    *end = '\0';
    if (job->process_count > 1 && job_is_by_rank(job))
        end += sprintf(end, " (%s %s", extent->process_count == 1 ? "rank" : "ranks",
                       id_set_brief(list, &extent->ranks, LIST_WIDTH));
    else if (job->process_count > 1)
        end += sprintf(end, " (%s",
                       format_counted(phrase, extent->process_count, "process", "processes"));
    if (note_kind_has_thread(note->kind) && job->threads_seen > job->process_count)
        end += sprintf(end, "%s%s %s", end > text ? ", " : " (",
                       id_set_size(&extent->threads) == 1 ? "thread" : "threads",
                       id_set_brief(list, &extent->threads, LIST_WIDTH));
    if (end > text)
        memcpy(end, ")", sizeof ")");
    return text;
}

static bool remark_on_ending(struct remark_sink sink, const char *ending, const char *where)
{
    static const char signal_prefix[] = "signal ";
    if (strcmp(ending, "checkpoint") == 0)
        return remark(sink, "Unfinished",
                      "Only a checkpoint was saved%s: the process is still running, or was killed. "
                      "What it did after that is in no count.",
                      where);
    if (ending_exit_status(ending))
        return remark(sink, "Ended", "with %s%s. If that means a failure, work may be missing.",
                      ending, where);
    const char *meaning = "";
    if (strcmp(ending, "MPI_Abort") == 0)
        meaning = "The program gave up";
    else if (strncmp(ending, signal_prefix, strlen(signal_prefix)) == 0)
        meaning = strsignal((int)strtol(ending + strlen(signal_prefix), NULL, 10));
    return remark(sink, "Ended", "by %s%s%s%s. Only the calls that had finished are counted.",
                  ending, where, *meaning ? ": " : "", meaning);
}

static bool remark_on_note(struct remark_sink sink, const struct job *job, const struct note *note)
{
    char where[PLACES_SIZE], times[PHRASE_SIZE];
    places(where, job, note);
    switch (note->kind) {
    case NOTE_FOREIGN_PMU:
        return remark(sink, "Wrong PMU", "%s%s", note->text, where);
    case NOTE_DROPPED:
        return remark(sink, "Dropped", "%s%s: %s", note->subject, where, note->text);
    case NOTE_MISUSE:
        return remark(sink, "Misuse", "\"%s\": %s, %s%s", note->subject, note->text,
                      format_counted(times, note->times, "time", "times"), where);
    case NOTE_UNCOUNTED:
        return remark(sink, "Uncounted", "%s%s", note->text, where);
    default:
        return remark_on_ending(sink, note->text, where);
    }
}

static bool has_shared_event(const struct job *job)
{
    for (size_t i = FIRST_EVENT; i < job->quantity_count; i++)
        if (quantity_is_shared(&job->quantities[i]))
            return true;
    return false;
}

static bool remark_on_uncovered_time(struct remark_sink sink, const struct job *job)
{
    const char *cause = job->cpu_time.uncovered_because;
    char share[NUMBER_TEXT_SIZE];
    return !job_misses_cpu_time(job) ||
           remark(sink, "Threads",
                  "Threads that no region could count used %s of the CPU time.%s%s",
                  format_percent(share, job->cpu_time.uncovered / job->cpu_time.all),
                  cause ? " " : "", cause ? cause : "");
}

/* Older files tell only how many threads there were. */
static bool remark_on_uncovered_threads(struct remark_sink sink, const struct job *job)
{
    char covered[NUMBER_TEXT_SIZE], seen[NUMBER_TEXT_SIZE];
    return job->threads_without_regions == 0 ||
           remark(sink, "Threads",
                  "Regions cover %s of %s threads. The work of the others is in no count%s.",
                  format_count(covered, job->threads_seen - job->threads_without_regions),
                  format_count(seen, job->threads_seen),
                  has_shared_event(job) ? " of a thread" : "");
}

bool remark_on_problems(struct remark_sink sink, const struct job *job)
{
    if (!remark_on_missing_ranks(sink, job) || !remark_on_unmarked_ranks(sink, job))
        return false;
    for (enum note_kind kind = 0; kind < NOTE_KINDS; kind++)
        for (size_t i = 0; i < job->note_count; i++)
            if (job->notes[i].kind == kind && !remark_on_note(sink, job, &job->notes[i]))
                return false;
    return remark_on_uncovered_time(sink, job) && remark_on_uncovered_threads(sink, job);
}

const char no_regions_advice[] =
    "To mark a region, put PAPI_hl_region_begin(\"name\") and PAPI_hl_region_end(\"name\") around "
    "the code, and run the program again. To see where the time goes with no change to the "
    "program, use `papi profile -- COMMAND`.";

bool remark_if_no_regions(struct remark_sink sink, const struct job *job)
{
    return job->tree.count > 0 ||
           remark(sink, "Regions", "None has finished. %s", no_regions_advice);
}
