#include "cli/profiling/symbols/parallel_bodies.h"

#include <stdlib.h>
#include <string.h>

#include "cli/profiling/symbols/machine_code.h"
#include "cli/profiling/symbols/names.h"

bool symbol_is_parallel_body(const struct symbol *symbol)
{
    return strstr(symbol->name, "omp") && symbol_parts_of(symbol->name).is_parallel_body;
}

/*
 * A parent that was inlined starts its body from several places. Its own copy, if it has one, is
 * the smallest. A recursive task is also started by bodies, which lead in a circle.
 */
static bool is_likelier_parent(const struct symbol *one, const struct symbol *other)
{
    if (!other)
        return true;
    const bool is_body = symbol_is_parallel_body(one);
    return is_body != symbol_is_parallel_body(other) ? !is_body : one->size < other->size;
}

static void search_code(const struct symbol_table *table, const struct machine_code *code,
                        const struct index_map *body_at, uint64_t *starts)
{
    size_t offset = 0;
    for (uint64_t target; (target = code_next_reference(code, &offset));
         offset += code->alignment) {
        const uint32_t body = map_get(body_at, MAP_KEY(target, 0));
        const struct symbol *holder =
            body == NO_INDEX ? NULL : symbol_at(table, code->address + offset);
        if (holder && holder != &table->items[body] &&
            is_likelier_parent(holder, starts[body] ? symbol_at(table, starts[body]) : NULL))
            starts[body] = code->address + offset;
    }
}

uint64_t *find_starts_of_bodies(const struct symbol_table *table, const struct elf_file *file)
{
    struct index_map body_at = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < table->count; i++)
        if (symbol_is_parallel_body(&table->items[i]))
            ok = map_put(&body_at, MAP_KEY(table->items[i].address, 0), i);
    uint64_t *starts = ok ? calloc(table->count + 1, sizeof *starts) : NULL;
    for (struct elf_section section = {0};
         starts && body_at.count && elf_next_section(file, &section);)
        if (elf_section_is_code(&section)) {
            const struct machine_code code = machine_code_of(file, &section);
            search_code(table, &code, &body_at, starts);
        }
    map_free(&body_at);
    return starts;
}
