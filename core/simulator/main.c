/* The engine's start: it loads the program that its settings name, or else launches one. */
#include <cpuid.h>
#include <string.h>
#include <ucontext.h>

#include "simulator/common/cache_share.h"
#include "simulator/counts/demand.h"
#include "simulator/process/gate.h"
#include "simulator/process/launch.h"
#include "simulator/process/loader.h"
#include "simulator/process/own_path.h"
#include "simulator/support/host.h"
#include "simulator/translation/lookup.h"
#include "simulator/translation/store.h"

uint32_t gate_saved_state;

static struct start start;
static struct thread *first_thread;

static uint32_t find_saved_state(void)
{
    enum { SSE_TO_AVX_512 = 0xe6 };
    uint32_t eax = 0, ebx = 0, ecx = 0, edx = 0;
    __get_cpuid(1, &eax, &ebx, &ecx, &edx);
    if (!(ecx & bit_OSXSAVE))
        return 0;
    __asm__("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return eax & SSE_TO_AVX_512;
}

static void set_initial_state(struct context *context)
{
    enum { INTERRUPTS_ENABLED = 0x202, X87_CONTROL = 0x37f, SSE_CONTROL = 0x1f80 };
    const struct _libc_fpstate vectors = {.cwd = X87_CONTROL, .mxcsr = SSE_CONTROL};
    memcpy(context->vectors, &vectors, sizeof vectors);
    context->flags = INTERRUPTS_ENABLED;
}

static void run_program(void)
{
    struct context *context = &first_thread->context;
    store_create();
    own_path_initialise(own_settings.file);
    load_program(&own_settings, &start, context);
    lookup_create();
    set_initial_state(context);
    gate_saved_state = find_saved_state();
    gate_start();
}

static bool ignores_trap(void)
{
    struct action action = {0};
    KERNEL(rt_sigaction, SIGTRAP, 0, &action, sizeof action.mask);
    return action.handler == ACTION_IGNORE;
}

static void configure_models(struct host_caches caches)
{
    uint32_t *sets = &caches.shapes[SIM_L3].sets;
    *sets = share_of_sets(*sets, ranks_per_cache(caches.last_level_count));
    machine_configure(caches.shapes);
}

int main(int count, char **arguments, char **environment)
{
    host_initialise();
    char **end = environment;
    while (*end)
        end++;
    start = (struct start){arguments, environment, (const Elf64_auxv_t *)(end + 1)};
    enum { NUMBERS_ARGUMENT = 1, LEDGER_ARGUMENT, FIRST_OF_COMMAND };
    int error_channel = -1;
    const bool has_program = settings_take(environment, &own_settings);
    if (!has_program &&
        (count <= FIRST_OF_COMMAND ||
         !settings_read_launch(arguments[NUMBERS_ARGUMENT], arguments[LEDGER_ARGUMENT],
                               &own_settings, &error_channel)))
        refuse("this is the simulator's engine. Run it through `papi sim`.");
    configure_models(own_settings.caches);
    demand_add(membership_begin(&own_settings.membership, has_program ? own_settings.name : NULL,
                                environment));

    struct thread *thread = first_thread = thread_create();
    if (!thread)
        refuse("the simulator cannot start a thread.");
    process_account_begin(&thread->process->account);
    if (has_program ? own_settings.ignores_trap : ignores_trap())
        thread->process->actions.of[SIGTRAP].handler = ACTION_IGNORE;
    thread->first_mask = block_all_signals();
    thread_begin(&thread->context);
    if (!has_program)
        return launch(thread, arguments + FIRST_OF_COMMAND, environment, error_channel);

    ucontext_t on_own_stack;
    getcontext(&on_own_stack);
    on_own_stack.uc_stack = (stack_t){.ss_sp = thread->stack, .ss_size = sizeof thread->stack};
    on_own_stack.uc_link = NULL;
    makecontext(&on_own_stack, run_program, 0);
    setcontext(&on_own_stack);
    return STATUS_REFUSED;
}
