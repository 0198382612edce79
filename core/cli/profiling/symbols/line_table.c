#include "cli/profiling/symbols/line_table.h"

#include <dwarf.h>
#include <stdlib.h>

#include "cli/profiling/symbols/bytes.h"
#include "cli/support/basics.h"

struct path_entry {
    const char *name;
    uint64_t folder;
    struct source_file file;
    bool is_joined;
};

static bool add_entry(struct line_table *table, bool is_file, struct path_entry entry)
{
    if (is_file ? !RESERVE(table->files, table->file_capacity, table->file_count + 1)
                : !RESERVE(table->folders, table->folder_capacity, table->folder_count + 1))
        return false;
    *(is_file ? &table->files[table->file_count++] : &table->folders[table->folder_count++]) =
        entry;
    return true;
}

/* Before DWARF 5, both lists count from 1, and end with an empty name. */
static bool read_old_lists(struct line_table *table, struct span header, const char *unit_folder)
{
    bool ok = add_entry(table, false, (struct path_entry){.name = unit_folder}) &&
              add_entry(table, true, (struct path_entry){.name = ""});
    for (const char *name; ok && *(name = take_string(&header));)
        ok = add_entry(table, false, (struct path_entry){.name = name});
    for (const char *name; ok && *(name = take_string(&header));) {
        const uint64_t folder = take_leb128(&header, false);
        take_leb128(&header, false);
        take_leb128(&header, false);
        ok = add_entry(table, true, (struct path_entry){.name = name, .folder = folder});
    }
    return ok;
}

static const char *string_at(struct span strings, uint64_t offset)
{
    take_bytes(&strings, offset);
    return take_string(&strings);
}

/* Gives a number or a text. An unknown form has an unknown size, so it uses up the header. */
static uint64_t take_field(struct span *header, uint64_t form, unsigned offset_size,
                           const struct line_sections *sections, const char **text)
{
    switch (form) {
    case DW_FORM_string:
        *text = take_string(header);
        return 0;
    case DW_FORM_line_strp:
    case DW_FORM_strp:
        *text = string_at(form == DW_FORM_strp ? sections->strings : sections->line_strings,
                          take_number(header, offset_size));
        return 0;
    case DW_FORM_udata:
        return take_leb128(header, false);
    case DW_FORM_data1:
        return take_number(header, 1);
    case DW_FORM_data2:
        return take_number(header, 2);
    case DW_FORM_data4:
        return take_number(header, 4);
    case DW_FORM_data8:
        return take_number(header, 8);
    case DW_FORM_data16:
        return take_number(header, 16);
    case DW_FORM_block:
        return take_number(header, take_leb128(header, false));
    default:
        take_bytes(header, header->length);
        return 0;
    }
}

static bool read_list(struct line_table *table, bool is_file, struct span *header,
                      unsigned offset_size, const struct line_sections *sections)
{
    const uint64_t field_count = take_number(header, 1);
    const struct span format = *header;
    for (uint64_t i = 0; i < 2 * field_count; i++)
        take_leb128(header, false);
    for (uint64_t left = take_leb128(header, false); left && field_count && header->length;
         left--) {
        struct path_entry entry = {.name = ""};
        struct span fields = format;
        for (uint64_t i = 0; i < field_count; i++) {
            const uint64_t content = take_leb128(&fields, false);
            const char *text = "";
            const uint64_t number =
                take_field(header, take_leb128(&fields, false), offset_size, sections, &text);
            if (content == DW_LNCT_path)
                entry.name = text;
            else if (content == DW_LNCT_directory_index)
                entry.folder = number;
        }
        if (!add_entry(table, is_file, entry))
            return false;
    }
    return true;
}

bool line_table_read(struct line_table *table, const struct line_sections *sections,
                     uint64_t offset, const char *unit_folder)
{
    *table = (struct line_table){0};
    struct span rest = sections->lines;
    take_bytes(&rest, offset);
    const uint64_t length = take_number(&rest, 4);
    const unsigned offset_size = length == DWARF3_LENGTH_64_BIT ? 8 : 4;
    struct span unit = take_bytes(&rest, offset_size == 8 ? take_number(&rest, 8) : length);
    const uint64_t version = take_number(&unit, 2);
    if (version < 2 || version > 5)
        return true;
    take_bytes(&unit, version >= 5 ? 2 : 0); /* the sizes of an address and of a segment */
    struct span header = take_bytes(&unit, take_number(&unit, offset_size));
    table->instruction_size = (uint8_t)take_number(&header, 1);
    take_bytes(&header, version >= 4 ? 2 : 1); /* for VLIW, and for breakpoints */
    table->line_base = (int8_t)take_number(&header, 1);
    table->line_range = (uint8_t)take_number(&header, 1);
    table->opcode_base = (uint8_t)take_number(&header, 1);
    if (!table->line_range || !table->opcode_base)
        return true;
    table->operand_counts = take_bytes(&header, table->opcode_base - 1u);
    table->program = unit;
    if (version < 5)
        return read_old_lists(table, header, unit_folder);
    if (!read_list(table, false, &header, offset_size, sections))
        return false;
    /* clang may leave the first folder empty. */
    if (table->folder_count && !table->folders[0].name[0])
        table->folders[0].name = unit_folder;
    return read_list(table, true, &header, offset_size, sections);
}

void line_table_free(struct line_table *table)
{
    free(table->folders);
    free(table->files);
    *table = (struct line_table){0};
}

struct source_file line_table_file(struct line_table *table, struct text_pool *pool, uint64_t index)
{
    struct path_entry *entry = index < table->file_count ? &table->files[index] : NULL;
    if (!entry || entry->folder >= table->folder_count)
        return (struct source_file){0};
    if (!entry->is_joined)
        entry->file =
            source_file_of(pool, table->folders[0].name,
                           entry->folder ? table->folders[entry->folder].name : "", entry->name);
    entry->is_joined = true;
    return entry->file;
}

enum effect { NO_ROW, NEW_ROW, END_OF_SEQUENCE };

static enum effect execute(const struct line_table *table, struct span *program,
                           struct line_row *state)
{
    const unsigned opcode = (unsigned)take_number(program, 1);
    if (opcode >= table->opcode_base) {
        const unsigned step = opcode - table->opcode_base;
        state->start += (uint64_t)(step / table->line_range) * table->instruction_size;
        state->line += (uint32_t)table->line_base + step % table->line_range;
        return NEW_ROW;
    }
    switch (opcode) {
    case 0: {
        struct span operands = take_bytes(program, take_leb128(program, false));
        const uint64_t extended = take_number(&operands, 1);
        if (extended == DW_LNE_set_address)
            state->start = take_number(&operands, operands.length);
        return extended == DW_LNE_end_sequence ? END_OF_SEQUENCE : NO_ROW;
    }
    case DW_LNS_copy:
        return NEW_ROW;
    case DW_LNS_advance_pc:
        state->start += take_leb128(program, false) * table->instruction_size;
        break;
    case DW_LNS_advance_line:
        state->line += (uint32_t)take_leb128(program, true);
        break;
    case DW_LNS_set_file:
        state->file = (uint32_t)take_leb128(program, false);
        break;
    case DW_LNS_const_add_pc:
        state->start +=
            (uint64_t)((255u - table->opcode_base) / table->line_range) * table->instruction_size;
        break;
    case DW_LNS_fixed_advance_pc:
        state->start += take_number(program, 2);
        break;
    default:
        for (uint64_t left = number_at(table->operand_counts, opcode - 1, 1); left; left--)
            take_leb128(program, false);
    }
    return NO_ROW;
}

bool line_table_next(const struct line_table *table, struct line_reader *reader,
                     struct line_row *row)
{
    while (reader->program.length) {
        if (!reader->is_in_sequence)
            reader->row = (struct line_row){.file = 1, .line = 1};
        *row = reader->row;
        enum effect effect = NO_ROW;
        while (effect == NO_ROW && reader->program.length)
            effect = execute(table, &reader->program, &reader->row);
        const bool ends_row = reader->is_in_sequence && effect != NO_ROW;
        if (!reader->is_in_sequence)
            reader->row.sequence_start = reader->row.start;
        reader->is_in_sequence = effect == NEW_ROW;
        row->end = reader->row.start;
        if (ends_row)
            return true;
    }
    return false;
}
