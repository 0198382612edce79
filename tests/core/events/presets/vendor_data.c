#include "vendor_data.h"

#include <ctype.h>
#include <glob.h>
#include <limits.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/testing.h"

enum { NAME_SIZE = 256 };

static bool matches(const char *pattern, const char *identifier)
{
    char whole[NAME_SIZE];
    snprintf(whole, sizeof whole, "^(%s)(-[0-9A-F]+)?$", pattern);
    regex_t compiled;
    require(regcomp(&compiled, whole, REG_EXTENDED | REG_NOSUB) == 0);
    const bool is_match = regexec(&compiled, identifier, 0, NULL, 0) == 0;
    regfree(&compiled);
    return is_match;
}

void vendor_folder_of(const char *root, struct cpu_signature cpu, char folder[FOLDER_SIZE])
{
    const char *architecture = cpu.vendor == VENDOR_ARM ? "arm64" : "x86";
    char identifier[NAME_SIZE], path[PATH_MAX];
    if (cpu.vendor == VENDOR_ARM)
        snprintf(identifier, sizeof identifier, "0x00000000%02x0f%03x0", cpu.family, cpu.model);
    else
        snprintf(identifier, sizeof identifier, "%s-%u-%X-%X",
                 cpu.vendor == VENDOR_INTEL ? "GenuineIntel" : "AuthenticAMD", cpu.family,
                 cpu.model, cpu.stepping);
    snprintf(path, sizeof path, "%s/%s/mapfile.csv", root, architecture);
    FILE *map = fopen(path, "r");
    require(map);
    *folder = '\0';
    for (char line[NAME_SIZE], pattern[128], name[48]; !*folder && fgets(line, sizeof line, map);)
        if (*line == *identifier && sscanf(line, "%127[^,],%*[^,],%47[^,]", pattern, name) == 2 &&
            matches(pattern, identifier))
            snprintf(folder, FOLDER_SIZE, "%s/%s", architecture, name);
    fclose(map);
}

static const char *text_at(const json_t *event, const char *key)
{
    const char *text = json_string_value(json_object_get(event, key));
    return text ? text : "";
}

/* "ocr.a.b" becomes "OCR:A_B". A name that would begin with a digit has an underscore there. */
static void spell_as_term(const char *name, char term[NAME_SIZE])
{
    snprintf(term, NAME_SIZE, "%s", name + (*name == '_'));
    const char *first_dot = strchr(term, '.');
    for (char *letter = term; *letter; letter++)
        *letter = (char)(letter == first_dot ? ':' : *letter == '.' ? '_' : toupper(*letter));
}

static void add_file(json_t *events, const char *path, const char *pmu, const json_t *common)
{
    json_t *list = json_load_file(path, 0, NULL);
    require(list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *event = json_array_get(list, i);
        char term[NAME_SIZE];
        spell_as_term(text_at(event, "ArchStdEvent"), term);
        if (*term)
            json_object_update_missing(event, json_object_get(common, term));
        spell_as_term(text_at(event, "EventName"), term);
        if (*term && strcmp(text_at(event, "Unit"), pmu) == 0)
            json_object_set(events, term, event);
    }
    json_decref(list);
}

static json_t *read_folder(const char *root, const char *folder, const char *pmu,
                           const json_t *common)
{
    json_t *events = json_object();
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/%s/*.json", root, folder);
    glob_t files;
    require(glob(pattern, 0, NULL, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        if (!strstr(strrchr(files.gl_pathv[i], '/'), "uncore"))
            add_file(events, files.gl_pathv[i], pmu, common);
    globfree(&files);
    return events;
}

json_t *vendor_events(const char *root, const char *folder, const char *pmu)
{
    json_t *common = strstr(folder, "arm64/") ? read_folder(root, "arm64", "", NULL) : NULL;
    json_t *events = read_folder(root, folder, pmu, common);
    json_decref(common);
    return events;
}

static uint64_t number_at(const json_t *event, const char *key)
{
    return strtoull(text_at(event, key), NULL, 0);
}

/* The layout of x86's event select register, with AMD's longer events and Intel's longer masks. */
static uint64_t x86_config(const json_t *event)
{
    const uint64_t select = number_at(event, "EventCode"), mask = number_at(event, "UMask");
    return (select & 0xff) | (mask & 0xff) << 8 | number_at(event, "EdgeDetect") << 18 |
           number_at(event, "AnyThread") << 21 | number_at(event, "Invert") << 23 |
           number_at(event, "CounterMask") << 24 | select >> 8 << 32 | mask >> 8 << 40;
}

static bool join(const json_t *event, enum cpu_vendor vendor, struct vendor_code *code)
{
    code->config |= vendor == VENDOR_ARM ? number_at(event, "EventCode") : x86_config(event);
    code->config1 |= number_at(event, "MSRValue");
    const size_t used = strlen(code->errata);
    snprintf(code->errata + used, sizeof code->errata - used, " %s", text_at(event, "Errata"));
    return event;
}

bool vendor_encode(const json_t *events, enum cpu_vendor vendor, const char *term,
                   struct vendor_code *code)
{
    *code = (struct vendor_code){0};
    char copy[NAME_SIZE], name[2 * NAME_SIZE];
    snprintf(copy, sizeof copy, "%s", term);
    char *rest = copy;
    const char *event = strsep(&rest, ":");
    bool has_mask = false;
    for (const char *item; (item = strsep(&rest, ":"));) {
        if (item[1] == '=') {
            code->config |= strtoull(item + 2, NULL, 10) << (*item == 'c' ? 24 : 23);
            continue;
        }
        snprintf(name, sizeof name, "%s:%s", event, item);
        if (!join(json_object_get(events, name), vendor, code))
            return false;
        has_mask = true;
    }
    return has_mask || join(json_object_get(events, event), vendor, code);
}
