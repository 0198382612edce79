#include "compat/callers.h"

#include "compat/call_site.h"
#include "compat/links.h"
#include "compat/releases.h"
#include "system/life_cycle.h"
#include "system/lock.h"

enum { MAX_CALLERS = 256, AMBIGUOUS = -1 };

/* Code that was generated at run time lies in no object, and has zeros here. */
struct identity {
    uintptr_t base;
    uint64_t name_hash; /* another object may be loaded where one was unloaded */
};

enum evidence {
    LINKED,  /* only its dependency tells its release */
    SUSPECT, /* the release was passed by a tail call, which may have been its own */
    DECLARED,
};

/*
 * An object that depends on a libpapi calls through its imports. Any other call is *indirect*: it
 * comes through a pointer from dlsym, or from an object that holds libpapi.a or lacks the
 * dependency. Those have a record for each facade that they use.
 */
static struct caller {
    struct identity object;
    const struct facade *facade; /* NULL unless indirect */
    int release;
    enum evidence evidence;
    bool is_loaded;
    bool leads_here; /* one of its imports leads to the entry point of the call in hand */
} callers[MAX_CALLERS];
static size_t caller_count;

/* Until an older release appears, no call but PAPI_library_init looks at its caller. */
static atomic_bool has_older;

struct survey {
    const struct call *call;
    struct identity origin; /* of the return address, which after a tail call is not the caller's */
    bool follows_imports;
    bool is_plain_call; /* the origin is sure to be the caller */
    bool is_full;
};

static struct identity identify(const struct dl_phdr_info *object)
{
    uint64_t hash = 1;
    for (const char *letter = object->dlpi_name; *letter; letter++)
        hash = hash * 1099511628211U + (unsigned char)*letter;
    return (struct identity){object->dlpi_addr, hash};
}

static bool is_same(struct identity first, struct identity second)
{
    return first.base == second.base && first.name_hash == second.name_hash;
}

static struct caller *find(struct identity object, const struct facade *facade)
{
    for (size_t i = 0; i < caller_count; i++)
        if (is_same(callers[i].object, object) && callers[i].facade == facade)
            return &callers[i];
    return NULL;
}

static struct caller *add(struct identity object, const struct facade *facade, int release)
{
    if (caller_count == MAX_CALLERS)
        return NULL;
    callers[caller_count] = (struct caller){object, facade, release, LINKED, true, false};
    return &callers[caller_count++];
}

static int survey_object(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    struct survey *survey = context;
    const struct identity identity = identify(object);
    const struct call *call = survey->call;
    if (object_holds(object, call->return_address)) {
        survey->origin = identity;
        survey->is_plain_call =
            survey->follows_imports && call_site_target(object, call->return_address) ==
                                           (uintptr_t)call->facade->entries[call->id];
    }
    for (size_t i = 0; i < caller_count; i++)
        callers[i].is_loaded |= is_same(callers[i].object, identity);

    const int release = links_release(object);
    if (!release)
        return 0;
    struct caller *caller = find(identity, NULL);
    if (!caller && !(caller = add(identity, NULL, release)))
        survey->is_full = true;
    else
        caller->leads_here = survey->follows_imports && links_lead_to(object, call);
    return 0;
}

/* Brings the records up to date with the objects that are loaded. */
static struct survey take_survey(const struct call *call, bool follows_imports)
{
    for (size_t i = 0; i < caller_count; i++)
        callers[i].is_loaded = is_same(callers[i].object, (struct identity){0, 0});
    struct survey survey = {.call = call, .follows_imports = follows_imports};
    dl_iterate_phdr(survey_object, &survey);
    size_t kept = 0;
    for (size_t i = 0; i < caller_count; i++)
        if (callers[i].is_loaded)
            callers[kept++] = callers[i];
    caller_count = kept;
    return survey;
}

static int rebind_object(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    (void)context;
    const int linked = links_release(object);
    if (linked) {
        const struct caller *caller = find(identify(object), NULL);
        links_rebind(object, caller ? caller->release : linked);
    }
    return 0;
}

static void rebind_all(void)
{
    if (has_older)
        dl_iterate_phdr(rebind_object, NULL);
}

void callers_add_facade(struct facade *facade)
{
    library_lock();
    if (!facade->is_registered) {
        links_add_facade(facade);
        has_older = true;
        rebind_all();
        facade->is_registered = true;
    }
    library_unlock();
}

static bool agree(int first, int second)
{
    return first != AMBIGUOUS && second != AMBIGUOUS && release_form(first) == release_form(second);
}

/* Whether the call may have come through the imports of a caller that has the release already. */
static bool is_expected(int release)
{
    for (const struct caller *caller = callers; caller < callers + caller_count; caller++)
        if (caller->leads_here && agree(caller->release, release))
            return true;
    return false;
}

static bool is_only_candidate(const struct caller *candidate)
{
    for (const struct caller *caller = callers; caller < callers + caller_count; caller++)
        if (caller->leads_here != (caller == candidate))
            return false;
    return true;
}

/*
 * Gives the release to each caller that may have passed it by a tail call. If none is known to have
 * it, those with a newer one are suspects too, since the older structures overrun nothing.
 */
static bool suspect_callers(int release)
{
    const bool is_known = is_expected(release);
    bool has_suspect = is_known;
    for (struct caller *caller = callers; caller < callers + caller_count; caller++) {
        if (!caller->leads_here || caller->evidence != LINKED)
            continue;
        if (is_known ? agree(caller->release, release) : caller->release > release) {
            caller->release = release;
            caller->evidence = SUSPECT;
            has_suspect = true;
        }
    }
    return has_suspect;
}

static int declare(const struct call *call, int release, bool is_in_use)
{
    /* The usual case needs no look at imports. */
    struct survey survey = take_survey(call, has_older);
    struct caller *caller = find(survey.origin, NULL);
    if (!has_older && caller && caller->evidence != DECLARED) {
        caller->evidence = DECLARED;
        return PAPI_OK;
    }
    if (!survey.follows_imports)
        survey = take_survey(call, true);
    if (survey.is_full)
        return has_older ? PAPI_ENOMEM : PAPI_OK;

    caller = find(survey.origin, NULL);
    const bool is_linked = caller != NULL;
    if (!is_linked || !caller->leads_here)
        caller = find(survey.origin, call->facade);
    else if (caller->evidence != DECLARED && (survey.is_plain_call || is_only_candidate(caller))) {
        caller->release = release;
        caller->evidence = DECLARED;
        return PAPI_OK;
    }

    const bool has_suspect = !survey.is_plain_call && suspect_callers(release);
    if (!caller && has_suspect && is_linked)
        return PAPI_OK;
    if (!caller)
        return add(survey.origin, call->facade, release) || !has_older ? PAPI_OK : PAPI_ENOMEM;
    if (has_suspect && !agree(caller->release, release)) {
        if (caller->facade)
            caller->release = AMBIGUOUS;
        return PAPI_OK;
    }
    if (is_in_use && !agree(caller->release, release))
        return PAPI_EINVAL;
    caller->release = release;
    return PAPI_OK;
}

int callers_declare(const struct call *call, int release)
{
    /* A survey could hang, and the caller gets this release without one. */
    if (life_loader_may_be_locked() && release == call->facade->release &&
        (!has_older || !call->facade->is_exported))
        return PAPI_OK;
    const bool is_in_use = PAPI_is_initialized() != PAPI_NOT_INITED;
    library_lock();
    if (release != PAPI_VER_CURRENT)
        has_older = true;
    const int result = declare(call, release, is_in_use);
    rebind_all();
    library_unlock();
    if (result == PAPI_ENOMEM)
        return papillon_fail(result, "More than 256 shared objects call PAPI, and not all were "
                                     "built for PAPI 7.2. Rebuild the older ones.");
    if (result == PAPI_EINVAL)
        return papillon_fail(result, "The same code has passed PAPI_library_init a release with "
                                     "other structures, so their calls could not be told apart. "
                                     "Have each binding load the libpapi.so of its own release.");
    return PAPI_OK;
}

/* The release of a facade's indirect callers or, for NULL, of those whose imports lead here. */
static int shared_release(const struct facade *facade)
{
    int release = 0;
    for (const struct caller *caller = callers; caller < callers + caller_count; caller++)
        if (caller->facade == facade && (facade || caller->leads_here))
            release = !release || agree(release, caller->release) ? caller->release : AMBIGUOUS;
    return release;
}

/* An object's imports lead to an exported facade only until its first call. */
static int find_release(const struct call *call)
{
    const struct survey survey = take_survey(call, true);
    if (survey.is_full)
        return AMBIGUOUS;
    const struct caller *linked = find(survey.origin, NULL);
    if (linked && survey.is_plain_call)
        return linked->release;
    const struct caller *indirect = find(survey.origin, call->facade);
    if (indirect && indirect->release != AMBIGUOUS)
        return indirect->release;
    const int newcomers = shared_release(NULL);
    if (newcomers)
        return newcomers;
    if (linked && !indirect)
        return linked->release;
    const int others = shared_release(call->facade);
    return others ? others : call->facade->release;
}

int callers_release(const struct call *call)
{
    if (!call->facade->is_exported || !has_older)
        return call->facade->release;
    library_lock();
    const int release = find_release(call);
    rebind_all();
    library_unlock();
    if (release != AMBIGUOUS)
        return release;
    return papillon_fail(PAPI_EINVAL,
                         "Code for several releases of PAPI is loaded, and this call may be that "
                         "of either. Call PAPI_library_init first, from the same shared object.");
}
