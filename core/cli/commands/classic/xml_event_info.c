/* papi_xml_event_info: the machine and its events, as XML. */
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "cli/commands/classic/classic.h"
#include "cli/commands/classic/preamble.h"
#include "cli/commands/classic/walk.h"
#include "cli/ui/event_text.h"
#include "system/text.h"

static bool xml_can_hold(wchar_t letter)
{
    return (letter >= ' ' && letter < 0xd800) || (letter >= 0xe000 && letter < 0xfffe) ||
           (letter >= 0x10000 && letter <= 0x10ffff) || letter == '\t' || letter == '\n';
}

/* A user's description may be in any encoding, or cut in mid-letter: that gives U+FFFD. */
static void print_attribute(const char *name, const char *text)
{
    static const char *const entities[] = {['\t'] = "&#9;", ['\n'] = "&#10;", ['"'] = "&quot;",
                                           ['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;"};
    printf(" %s=\"", name);
    for (size_t left = strlen(text); left;) {
        wchar_t letter = 0;
        size_t length = mbrtowc(&letter, text, left, &(mbstate_t){0});
        if (length > left || !xml_can_hold(letter)) {
            fputs("&#xfffd;", stdout);
            length = 1;
        } else if (letter <= '>' && entities[letter]) {
            fputs(entities[letter], stdout);
        } else {
            fwrite(text, 1, length, stdout);
        }
        text += length;
        left -= length;
    }
    putchar('"');
}

static void print_string(const char *element, const char *text)
{
    printf("  <%s", element);
    print_attribute("string", text);
    puts("/>");
}

static void print_number(int indent, const char *element, int value)
{
    printf("%*s<%s value=\"%d\"/>\n", indent, "", element, value);
}

static void print_hardware(const PAPI_hw_info_t *hardware)
{
    puts("<hardware>");
    print_string("vendor", hardware->vendor_string);
    print_number(2, "vendorCode", hardware->vendor);
    print_string("model", hardware->model_string);
    print_number(2, "modelCode", hardware->model);
    printf("  <cpuRevision value=\"%f\"/>\n  <cpuID>\n", (double)hardware->revision);
    print_number(4, "family", hardware->cpuid_family);
    print_number(4, "model", hardware->cpuid_model);
    print_number(4, "stepping", hardware->cpuid_stepping);
    puts("  </cpuID>");
    print_number(2, "cpuMaxMegahertz", hardware->cpu_max_mhz);
    print_number(2, "cpuMinMegahertz", hardware->cpu_min_mhz);
    print_number(2, "threads", hardware->threads);
    print_number(2, "cores", hardware->cores);
    print_number(2, "sockets", hardware->sockets);
    print_number(2, "nodes", hardware->nnodes);
    print_number(2, "cpuPerNode", preamble_cpus_per_node(hardware));
    print_number(2, "totalCPUs", hardware->totalcpus);
    if (papillon_pmu_warning())
        print_string("pmuWarning", papillon_pmu_warning());
    puts("</hardware>");
}

static void print_events(int set, struct walk *event, int *index)
{
    while (walk_next(event)) {
        if (!set_has_room_for(set, event->code))
            continue;
        printf("    <event index=\"%d\"", (*index)++);
        print_attribute("name", event_shown_name(&event->info));
        print_attribute("desc", event->info.long_descr);
        puts(">");
        struct walk unit;
        for (walk_unit_masks(&unit, event->code); IS_NATIVE(event->code) && walk_next(&unit);) {
            if (!set_has_room_for(set, unit.code))
                continue;
            fputs("        <modifier", stdout);
            print_attribute("name", event_unit_mask(&unit.info));
            print_attribute("desc", unit.info.long_descr);
            puts("> </modifier>");
        }
        puts("    </event>");
    }
}

static void print_natives(int set, int component)
{
    int index = 0;
    struct walk event;
    puts("  <eventset type=\"NATIVE\">");
    walk_natives_of(&event, component);
    print_events(set, &event, &index);
    puts("  </eventset>");
}

static void print_presets(int set)
{
    int index = 0;
    struct walk event;
    puts("  <eventset type=\"PRESET\">");
    walk_events(&event, PAPI_PRESET_MASK);
    print_events(set, &event, &index);
    walk_events(&event, PAPI_UE_MASK);
    print_events(set, &event, &index);
    puts("  </eventset>");
}

struct request {
    bool wants_presets, wants_natives;
    int first_component, last_component;
};

static void print_component(const struct request *request, int set, int index)
{
    const bool is_cpu = index == CPU_COMPONENT;
    printf("<component index=\"%d\" type=\"%s\" id=\"%s\">\n", index, is_cpu ? "CPU" : "Unknown",
           classic_component(index)->name);
    if (request->wants_natives || !request->wants_presets)
        print_natives(set, index);
    if (is_cpu && (request->wants_presets || !request->wants_natives))
        print_presets(set);
    puts("</component>");
}

static struct request read_request(int argc, char **argv)
{
    const int last = PAPI_num_components() - 1;
    struct request request = {.last_component = last};
    for (int option; (option = command_option(argc, argv, "pnc:", NULL)) != -1;) {
        request.wants_presets = request.wants_presets || option == 'p';
        request.wants_natives = request.wants_natives || option == 'n';
        if (option != 'c')
            continue;
        uint64_t index;
        if (!span_to_number(span_of(optarg), 10, &index) || index > (uint64_t)last)
            command_refuse_usage("there is no component %s, only 0 to %d", optarg, last);
        request.first_component = request.last_component = (int)index;
    }
    return request;
}

static int run(int argc, char **argv)
{
    const struct request request = read_request(argc, argv);
    classic_start_library();
    /* Without this locale every letter beyond ASCII is replaced, which is still XML. */
    setlocale(LC_CTYPE, "C.UTF-8");
    const int set = set_with(argv + optind, argc - optind);
    const PAPI_hw_info_t *hardware = classic_hardware();

    puts("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<eventinfo>");
    print_hardware(hardware);
    for (int index = request.first_component; index <= request.last_component; index++)
        if (!classic_component(index)->disabled)
            print_component(&request, set, index);
    puts("</eventinfo>");
    return EXIT_SUCCESS;
}

const struct command papi_xml_event_info = {
    .name = "papi_xml_event_info",
    .help =
        "Usage: papi_xml_event_info [-p | -n] [-c N] [EVENT...]\n"
        "\n"
        "Prints the machine as XML, with the events that can be counted beside the named ones.\n"
        "  -p    only presets and user-defined events\n"
        "  -n    only native events\n"
        "  -c N  only those of component N; 0 is the CPU\n",
    .run = run,
};
