#include "simulator/process/requests.h"

#include <string.h>

#include "simulator/counts/demand.h"
#include "simulator/counts/membership.h"
#include "simulator/counts/old_sums.h"
#include "simulator/counts/profile.h"
#include "simulator/counts/records.h"
#include "simulator/support/guest.h"
#include "simulator/translation/code_map.h"

enum { REQUEST_WORDS = 5 };

/* An array of sums in the library's memory. */
struct sums {
    uint64_t address;
    size_t count;
    bool are_old;
};

static struct sim_sum sum_at(struct sums sums, size_t index)
{
    if (sums.are_old)
        return old_sum_convert((const struct old_sum *)pointer_to(sums.address) + index);
    return ((const struct sim_sum *)pointer_to(sums.address))[index];
}

static unsigned features_of_all(struct sums sums)
{
    unsigned features = 0;
    for (size_t i = 0; i < sums.count; i++) {
        const struct sim_sum sum = sum_at(sums, i);
        features |= features_of(&sum);
    }
    return features;
}

static uint64_t greet(uint64_t version, struct range library)
{
    if (version < SIM_OLDEST_PROTOCOL_VERSION || version > SIM_PROTOCOL_VERSION)
        return SIM_PROTOCOL_VERSION;
    lock_take(&cache_lock);
    if (library.begin < library.end && !ranges_overlap(&code_map.library, library)) {
        ranges_assign(&code_map.library, library, true);
        cache_discard(library);
    }
    lock_give(&cache_lock);
    return version;
}

/* A profile does without the totals until the library first needs them. */
static void start_totals(struct process_account *process)
{
    if (keeps_totals(demand_features()))
        return;
    lock_take(&cache_lock);
    if (!keeps_totals(demand_features())) {
        uint64_t counters[COUNTERS] = {0};
        cache_discard(ALL_ADDRESSES);
        profile_add_up(counters);
        lock_take(&accounts_lock);
        process_account_restate(process, counters);
        lock_give(&accounts_lock);
        demand_add(FEATURE_TOTALS);
    }
    lock_give(&cache_lock);
}

static uint64_t hold(const struct thread *thread, struct sums sums)
{
    const unsigned features = features_of_all(sums);
    start_totals(&thread->process->account);
    /* Another thread may have switched a feature on, and still be discarding. */
    lock_take(&cache_lock);
    if (demand_add(features))
        cache_discard(ALL_ADDRESSES);
    lock_give(&cache_lock);
    lock_take(&accounts_lock);
    thread->account->holds++;
    lock_give(&accounts_lock);
    return (uint64_t)thread->account;
}

static void read_account(const struct thread *thread, const struct account *account,
                         struct sums sums, uint64_t *totals)
{
    if (account != thread->account)
        lock_take(&accounts_lock);
    for (size_t i = 0; i < sums.count; i++) {
        const struct sim_sum sum = sum_at(sums, i);
        totals[i] = account_sum(account, &sum);
    }
    if (account != thread->account)
        lock_give(&accounts_lock);
}

static bool read_process(struct process_account *process, struct sums sums, uint64_t *totals)
{
    start_totals(process);
    lock_take(&accounts_lock);
    for (size_t i = 0; i < sums.count; i++) {
        const struct sim_sum sum = sum_at(sums, i);
        totals[i] = process_account_sum(process, &sum);
    }
    lock_give(&accounts_lock);
    return !(features_of_all(sums) & ~process->features_at_start);
}

static uint64_t set_alarm(struct thread *thread, struct sim_sum sum, const uint64_t *request)
{
    lock_take(&cache_lock);
    if (demand_add_alarm(&sum))
        cache_discard(ALL_ADDRESSES);
    lock_give(&cache_lock);
    lock_take(&accounts_lock);
    const struct alarm *alarm = alarm_set(&thread->account->alarms, &thread->context, &sum,
                                          request[2], request[3], (int)request[4]);
    lock_give(&accounts_lock);
    return (uint64_t)alarm;
}

static bool watch_programs(const struct thread *thread, const char *path)
{
    if (!path) {
        membership_end_watch();
        return true;
    }
    const uint32_t group = membership_watch(path, demand_features());
    if (group != NO_GROUP)
        thread->account->watched_group = group;
    return group != NO_GROUP;
}

static uint64_t answer(struct thread *thread, const uint64_t request[REQUEST_WORDS])
{
    struct context *context = &thread->context;
    const bool is_old = !(request[0] & SIM_REQUEST_OF_VERSION_4);
    const struct sums first_sums = {request[1], request[2], is_old};
    switch (request[0] & ~(uint64_t)SIM_REQUEST_OF_VERSION_4) {
    case SIM_REQUEST_GREET:
        return greet(request[1], (struct range){request[2], request[3]});
    case SIM_REQUEST_HOLD:
        return hold(thread, first_sums);
    case SIM_REQUEST_READ:
        read_account(thread, pointer_to(request[1]), (struct sums){request[2], request[3], is_old},
                     pointer_to(request[4]));
        return 0;
    case SIM_REQUEST_READ_PROCESS:
        return read_process(&thread->process->account, first_sums, pointer_to(request[3]));
    case SIM_REQUEST_RELEASE:
        lock_take(&accounts_lock);
        account_release(pointer_to(request[1]));
        lock_give(&accounts_lock);
        return 0;
    case SIM_REQUEST_SHAPES:
        machine_describe(pointer_to(request[1]));
        return 1;
    case SIM_REQUEST_WATCH_PROGRAMS:
        return watch_programs(thread, pointer_to(request[1]));
    case SIM_REQUEST_PROFILE_PROGRAMS:
        return membership_profile((struct profile_place){(int32_t)request[1], (int32_t)request[2]},
                                  features_of(pointer_to(request[3])));
    case SIM_REQUEST_SET_ALARM:
        return set_alarm(thread, sum_at(first_sums, 0), request);
    case SIM_REQUEST_CLEAR_ALARM:
        lock_take(&accounts_lock);
        alarm_clear(pointer_to(request[1]));
        lock_give(&accounts_lock);
        return 0;
    case SIM_REQUEST_LEAVE_LIBRARY:
        if (context->mode == MODE_PROGRAM)
            return 0;
        context->mode = MODE_PROGRAM;
        return context->library_frame;
    case SIM_REQUEST_REENTER_LIBRARY:
        context->mode = request[1] ? MODE_LIBRARY : MODE_PROGRAM;
        context->library_frame = request[1];
        return 0;
    default:
        return context->registers[RDX];
    }
}

void serve_request(struct thread *thread)
{
    struct context *context = &thread->context;
    uint64_t request[REQUEST_WORDS];
    /* Only the library's pointer can be trusted, and only its reads need to be quick. */
    if (context->mode == MODE_LIBRARY)
        memcpy(request, pointer_to(context->registers[RAX]), sizeof request);
    else if (!guest_read(request, context->registers[RAX], sizeof request))
        return;
    records_run(context, &thread->core);
    context->registers[RDX] = answer(thread, request);
}
