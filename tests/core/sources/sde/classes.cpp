// Uses each class of sde_lib.hpp, and prints what libpapi reads.
#include <papi.h>
#include <sde_lib.hpp>

#include <cstdio>
#include <memory>
#include <string>

static long long tenfold(const int *number)
{
    return 10LL * *number;
}

int main()
{
    using papi_sde::PapiSde;
    PapiSde sde("cxx");
    unsigned long wide = 0;
    volatile int narrow = 0;
    float real = 0;
    const int four = 4;
    char letter = 0;
    sde.register_counter("wide", PAPI_SDE_DELTA, wide);
    sde.register_counter("narrow", PAPI_SDE_DELTA, narrow);
    sde.register_counter("real", PAPI_SDE_INSTANT, real);
    sde.register_counter_cb("callback", PAPI_SDE_INSTANT, tenfold, four);
    sde.add_counter_to_group("wide", "group", PAPI_SDE_SUM);
    sde.add_counter_to_group("narrow", "group", PAPI_SDE_SUM);
    std::unique_ptr<PapiSde::CreatedCounter> created(sde.create_counter("created", PAPI_SDE_DELTA));
    std::unique_ptr<PapiSde::Recorder> recorder(
        sde.create_recorder("series", sizeof(int), papi_sde_compare_int));
    std::unique_ptr<PapiSde::CountingSet> multiset(sde.create_counting_set("set"));
    if (sde.register_counter("letter", PAPI_SDE_DELTA, letter) != SDE_EINVAL ||
        sde.create_counter("", PAPI_SDE_DELTA))
        return 1;

    int set = PAPI_NULL;
    PAPI_library_init(PAPI_VER_CURRENT);
    PAPI_create_eventset(&set);
    for (const char *name :
         {"wide", "narrow", "real", "callback", "created", "group", "series:MAX", "set"})
        PAPI_add_named_event(set, (std::string("sde:::cxx::") + name).c_str());
    PAPI_start(set);
    wide = 1, narrow = 2, real = 3.5F;
    --++(*created += 6);
    for (int value : {3, 8, 5}) {
        recorder->record(value);
        multiset->insert(four, 0);
    }
    multiset->remove(sizeof four, four, 0);
    long long values[8];
    if (PAPI_stop(set, values) != PAPI_OK)
        return 1;
    std::printf("%lld %lld %g %lld %lld %lld %d %u\n", values[0], values[1],
                GET_DOUBLE_SDE(values[2]), values[3], values[4], values[5],
                *GET_SDE_RECORDER_ADDRESS(values[6], int),
                GET_SDE_RECORDER_ADDRESS(values[7], cset_list_object_t)->count);
}
