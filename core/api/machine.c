#include "api/machine.h"

#include <stdlib.h>
#include <string.h>

#include "api/library.h"
#include "events/foreign.h"
#include "events/presets.h"
#include "machine/hardware.h"
#include "machine/process.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/host.h"
#include "system/lock.h"
#include "system/stack.h"

/* Programs keep pointers to these, so each is written only while no valid one is out. */
static PAPI_exe_info_t program;
static PAPI_shlib_info_t libraries;
static atomic_bool knows_program;

static void forget(void)
{
    hardware_forget();
    free(libraries.map);
    libraries = (PAPI_shlib_info_t){NULL, 0};
}

const struct life_part machine_life = {.shut_down = forget};

const PAPI_hw_info_t *PAPI_get_hardware_info(void)
{
    library_lock();
    const PAPI_hw_info_t *hardware = hardware_known();
    library_unlock();
    return hardware;
}

/* Here and below, our lock keeps a fork from copying the loader's while we hold it. */
const PAPI_exe_info_t *PAPI_get_executable_info(void)
{
    if (!knows_program) {
        library_lock();
        if (!knows_program)
            process_describe_program(&program);
        knows_program = true;
        library_unlock();
    }
    return &program;
}

static bool are_known(const PAPI_shlib_info_t *found)
{
    return found->count == libraries.count &&
           (!found->count ||
            memcmp(found->map, libraries.map, (size_t)found->count * sizeof *found->map) == 0);
}

const PAPI_shlib_info_t *PAPI_get_shared_lib_info(void)
{
    PAPI_shlib_info_t found;
    library_lock();
    const bool is_listed = process_list_libraries(&found) == PAPI_OK;
    if (is_listed && are_known(&found)) {
        free(found.map);
    } else if (is_listed) {
        free(libraries.map);
        libraries = found;
    }
    library_unlock();
    return is_listed ? &libraries : NULL;
}

static int describe_memory(void *info)
{
    return process_describe_memory(info);
}

int PAPI_get_dmem_info(PAPI_dmem_info_t *info)
{
    REQUIRE_POINTER(info);
    return stack_run_with_room(describe_memory, info);
}

int papillon_get_machine(papillon_machine_t *machine, size_t size)
{
    TRY(require_library());
    REQUIRE_POINTER(machine);
    TRY(require_known_size(size, sizeof *machine));

    const unsigned mark = error_shortage_mark();
    papillon_machine_t found = {.paranoid = host_paranoid_level(), .watchdog = host_has_watchdog()};
    host_cpu(found.cpu, sizeof found.cpu);
    host_hypervisor(found.hypervisor, sizeof found.hypervisor);
    host_container(found.container, sizeof found.container);
    library_lock();
    const char *table = preset_cpu_table();
    text_copy(found.preset_table, sizeof found.preset_table, table ? table : "");
    text_copy(found.cpu_model, sizeof found.cpu_model, cpu_source()->cpu_model());
    library_unlock();
    if (component_require_enabled(CPU_COMPONENT) == PAPI_OK)
        cpu_source()->describe_cpu(&found);
    TRY(error_unless_shortage(mark, found.counters < 0 ? found.counters : PAPI_OK));
    memcpy(machine, &found, size);
    return PAPI_OK;
}

const char *papillon_pmu_warning(void)
{
    return event_foreign_warning();
}
