#include "cli/profiling/symbols/overloads.h"

#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"

/* The two are compared among themselves, since DWARF spells some types unlike the demangler. */
enum origin { FROM_FUNCTION, FROM_SYMBOL, ORIGINS };

struct name_uses {
    struct text_pool *texts;
    struct index_map signatures; /* by name and origin: how many it has */
    struct index_map pairs;      /* of a name and a signature, for the current origin */
};

static bool note_use(struct name_uses *uses, const char *name, const char *signature,
                     enum origin origin)
{
    if (map_get(&uses->pairs, MAP_KEY(name, signature)) == origin)
        return true;
    const uint32_t count = map_get(&uses->signatures, MAP_KEY(name, origin));
    return map_put(&uses->pairs, MAP_KEY(name, signature), origin) &&
           map_put(&uses->signatures, MAP_KEY(name, origin), count == NO_INDEX ? 1 : count + 1);
}

static bool note_uses(struct name_uses *uses, struct function_name name, enum origin origin)
{
    return note_use(uses, name.plain, name.signature, origin) &&
           note_use(uses, cxx_abridged(uses->texts, name.plain), name.signature, origin);
}

static bool is_ambiguous(const struct name_uses *uses, const char *name)
{
    for (int origin = 0; origin < ORIGINS; origin++) {
        const uint32_t count = map_get(&uses->signatures, MAP_KEY(name, origin));
        if (count != NO_INDEX && count > 1)
            return true;
    }
    return false;
}

/*
 * Demangling every symbol of a large library would take long. Overloads have the same first
 * identifiers, which a mangled name has in clear, so a hash of those rules most symbols out.
 */
static uint64_t hash_on(uint64_t hash, struct span identifier)
{
    for (size_t i = 0; i < identifier.length; i++)
        hash = hash * 131 + (uint8_t)identifier.start[i];
    return hash + 1;
}

/* Notes the hash of each run of identifiers that the name begins with. */
static bool note_beginnings(struct index_map *beginnings, const char *name)
{
    uint64_t hash = 0;
    for (const char *at = name;; at += strlen("::")) {
        if (!map_put(beginnings, MAP_KEY(hash, 0), 0))
            return false;
        const struct span identifier = {at, strcspn(at, ":<[")};
        hash = hash_on(hash, identifier);
        at += identifier.length;
        if (!begins_with(at, "::"))
            return map_put(beginnings, MAP_KEY(hash, 0), 0);
    }
}

static uint64_t beginning_of_symbol(const char *symbol)
{
    const char *at = symbol + strlen("_Z");
    const bool is_nested = *at == 'N';
    at += is_nested ? strspn(at, "NKVRO") : 0;
    uint64_t hash = 0;
    if (begins_with(at, "St")) {
        hash = hash_on(hash, span_of("std"));
        at += strlen("St");
    }
    do {
        at += *at == 'L';
        char *start = NULL;
        const size_t length = *at >= '1' && *at <= '9' ? strtoul(at, &start, 10) : 0;
        if (!length || strnlen(start, length) < length)
            break;
        const struct span identifier = {start, length};
        if (!span_is_one_of(identifier, "_GLOBAL__N_1 __cxx11 __1"))
            hash = hash_on(hash, identifier);
        at = start + length;
    } while (is_nested);
    return hash;
}

static bool note_symbols(struct name_uses *uses, const struct index_map *beginnings,
                         const struct symbol_table *table)
{
    for (size_t i = 0; i < table->count; i++) {
        const struct symbol *symbol = &table->items[i];
        if (symbol->is_stub || !begins_with(symbol->name, "_Z") ||
            map_get(beginnings, MAP_KEY(beginning_of_symbol(symbol->name), 0)) == NO_INDEX)
            continue;
        const struct span stem = symbol_parts_of(symbol->name).stem;
        if (!note_uses(uses, name_of_stem(uses->texts, stem, false), FROM_SYMBOL))
            return false;
    }
    return true;
}

bool tell_overloads_apart(struct named_code *code, const struct symbol_table *table)
{
    struct name_uses uses = {.texts = &code->texts};
    struct index_map beginnings = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < code->function_count; i++) {
        const struct function_name name = {code->functions[i].name, code->functions[i].signature};
        ok = note_uses(&uses, name, FROM_FUNCTION) &&
             (name.plain == name.signature || note_beginnings(&beginnings, name.plain));
    }
    ok = ok && (!beginnings.count || note_symbols(&uses, &beginnings, table));
    for (size_t i = 0; ok && i < code->function_count; i++) {
        struct code_function *function = &code->functions[i];
        const char *abridged = cxx_abridged(&code->texts, function->name);
        if (!is_ambiguous(&uses, abridged))
            function->name = abridged;
        else if (is_ambiguous(&uses, function->name))
            function->name = function->signature;
    }
    map_free(&beginnings);
    map_free(&uses.pairs);
    map_free(&uses.signatures);
    return ok;
}
