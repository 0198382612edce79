/*
 * Runs the generated sequences that it is linked with. Usage: run MODE [NUMBER]
 *
 *   quiet, timer, faults  print a digest of each sequence's end, or all of sequence NUMBER's
 *   trace                 steps itself outside the simulator, to list the views for mode timer
 *   marked                runs them with faults after the stepper's mark, if NUMBER is 1
 *   tally                 runs them, under a timer if NUMBER is 1, and writes how often it
 * fired
 */
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include "../overflowing.h"
#include "../stepping/mark.h"
#include "layout.h"
#include "views.h"

enum { PLACES = 6, STATUS_AND_DIRECTION = 0xcd5, TRAP_FLAG = 0x100, REPEATS = 4 };
enum { FREQUENT_OVERFLOWS = 1009, RARE_OVERFLOWS = 20011 };

_Thread_local _Alignas(64) uint64_t thread_memory[THREAD_MEMORY_SIZE / 8];

static char *places[PLACES], *code;
static struct data *data;
static bool *is_instruction;
static bool has_faults, is_verbose;
static uint64_t digest;
static unsigned faults;
static volatile unsigned interruptions;

static void insist(bool condition, const char *complaint)
{
    if (condition)
        return;
    dprintf(STDOUT_FILENO, "FAILED: %s\n", complaint);
    _exit(EXIT_FAILURE);
}

/*
 * Near the libraries, far from everything, and below 2 GiB; read-only and writable. The low places
 * must be the same in every run, since `relative` now and then takes a random value for one of
 * them.
 */
static void place_code(void)
{
    for (uintptr_t i = 0; i < PLACES; i++) {
        const uintptr_t hints[] = {0, 0x200000000000 + (i << 36), 0x70000000 + (i << 24)};
        places[i] = mmap((void *)hints[i / 2], code_size + sizeof *data, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        insist(places[i] != MAP_FAILED, "no memory");
        memcpy(places[i], generated_code, code_size);
        insist(!mprotect(places[i], code_size, PROT_READ | PROT_EXEC | (i % 2 ? PROT_WRITE : 0)),
               "no executable memory");
    }
    is_instruction = calloc(code_size, sizeof *is_instruction);
    for (uint32_t i = 0; i < instruction_count; i++)
        is_instruction[instruction_offsets[i]] = true;
}

static void choose_place(unsigned number)
{
    code = places[number % PLACES];
    data = (struct data *)(code + code_size);
}

/* Most words are a moderate double whose halves are moderate floats, or all would soon be NaN. */
static void fill(void *words, size_t size, uint64_t *seed)
{
    for (uint64_t *word = words; size; size -= sizeof *word, word++) {
        *word = next_random(seed);
        if (*word % 8)
            *word = (*word & 0x801fffff80ffffff) | 0x3fe000003f000000;
    }
}

static void fill_state(uint64_t seed)
{
    struct state *state = &data->state;
    fill(state, sizeof *state, &seed);
    fill(thread_memory, sizeof thread_memory, &seed);
    fill(data->guarded, 128, &seed);
    for (int i = 0; i < X87_DEPTH; i++) {
        state->x87[i][0] |= 1UL << 63;
        state->x87[i][1] = 0x3fff + i;
    }
    state->flags &= STATUS_AND_DIRECTION;
}

static void protect_guarded(int protection)
{
    mprotect(data->guarded, sizeof data->guarded, protection);
}

static void run(unsigned sequence, uint32_t repeats)
{
    data->sequence = code + sequence_offsets[sequence];
    data->repeats = repeats;
    data->divisor = has_faults ? 0 : 12345;
    faults = 0;
    if (has_faults)
        protect_guarded(PROT_NONE);
    ((void (*)(void))code)();
    if (has_faults)
        protect_guarded(PROT_READ | PROT_WRITE);
}

static uint64_t mixed(uint64_t hash, uint64_t value)
{
    return (hash ^ value ^ hash >> 29) * 0xbf58476d1ce4e5b9;
}

static void note(const char *name, size_t index, uint64_t value)
{
    digest = mixed(digest, value);
    if (is_verbose)
        printf("%s %zu: %016lx\n", name, index, value);
}

static void note_words(const char *name, const void *words, size_t size)
{
    for (size_t i = 0; i < size / 8; i++) {
        uint64_t word;
        memcpy(&word, (const char *)words + 8 * i, sizeof word);
        note(name, i, word);
    }
}
#define NOTE(object) note_words(#object, &(object), sizeof(object))

static void note_state(void)
{
    const struct state *state = &data->state;
    NOTE(state->registers);
    NOTE(state->flags);
    NOTE(state->mxcsr);
    NOTE(state->x87_control);
    NOTE(state->x87_status);
    NOTE(state->x87);
    NOTE(state->masks);
    NOTE(state->vectors);
    NOTE(state->memory);
    NOTE(thread_memory);
    note_words("guarded", data->guarded, 128);
}

static bool starts_instruction(greg_t address)
{
    const uintptr_t offset = address - (uintptr_t)code;
    return offset < code_size && is_instruction[offset];
}

/* Takes the place out of an address in the code or its data. */
static uint64_t relative(greg_t value)
{
    const uint64_t offset = value - (uintptr_t)code;
    return offset < code_size + sizeof *data ? offset : (uint64_t)value;
}

/* Most instructions that fault are skipped. In the end one is resumed, and the page stays open. */
static void on_fault(int signal, siginfo_t *info, void *context)
{
    enum { LAST_FAULT = 12 };
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    insist(has_faults && starts_instruction(machine->gregs[REG_RIP]), "an unexpected fault");
    for (int i = REG_R8; i <= REG_RIP; i++)
        note("at a fault, gregs", i, relative(machine->gregs[i]));
    note("at a fault, flags", 0, machine->gregs[REG_EFL] & STATUS_AND_DIRECTION);
    note("at a fault, MXCSR", 0, machine->fpregs->mxcsr);
    note("at a fault, si_addr", 0, relative((greg_t)info->si_addr));
    note_words("at a fault, xmm", machine->fpregs->_xmm, sizeof machine->fpregs->_xmm);
    if (signal == SIGSEGV && ++faults == LAST_FAULT) {
        protect_guarded(PROT_READ | PROT_WRITE);
        return;
    }
    while (!starts_instruction(++machine->gregs[REG_RIP]))
        continue;
}

/* A repeated instruction can be interrupted in states that stepping never shows. */
static uint64_t view_of(const greg_t *registers)
{
    const bool may_repeat = (*(const uint8_t *)registers[REG_RIP] | 1) == 0xf3;
    uint64_t view = may_repeat ? 0 : registers[REG_EFL] & STATUS_AND_DIRECTION;
    for (int i = REG_R8; i <= REG_RIP; i++)
        if (!may_repeat || (i != REG_RAX && i != REG_RCX && i != REG_RSI && i != REG_RDI))
            view = mixed(view, relative(registers[i]));
    return view;
}

static void on_step(int signal, siginfo_t *info, void *context)
{
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    registers[REG_EFL] &= ~TRAP_FLAG;
    if (!data->is_in_sequence)
        return;
    add_view(view_of(registers));
    /* No trap would follow a system call, so it is acted out. */
    if (!memcmp((const void *)registers[REG_RIP], "\x0f\x05", 2)) {
        registers[REG_RAX] = -ENOSYS;
        registers[REG_RCX] = registers[REG_RIP] += 2;
        registers[REG_R11] = registers[REG_EFL];
        add_view(view_of(registers));
    }
    registers[REG_EFL] |= TRAP_FLAG;
}

static void set_timer(long first, long interval)
{
    setitimer(ITIMER_REAL, &(struct itimerval){{0, interval}, {0, first}}, NULL);
}

/* The timer is set anew each time, so that the sequence advances however slow signals are. */
static void on_timer(int signal, siginfo_t *info, void *context)
{
    const ucontext_t *interrupted = context;
    const greg_t *registers = interrupted->uc_mcontext.gregs;
    const bool was_in_handler = interrupted->uc_sigmask.__val[0];
    if (data->is_in_sequence && !was_in_handler) {
        insist(starts_instruction(registers[REG_RIP]), "interrupted at no instruction's start");
        if (!has_view(view_of(registers))) {
            dprintf(STDOUT_FILENO, "at offset %#lx\n", relative(registers[REG_RIP]));
            insist(false, "interrupted with registers or flags that never occur there");
        }
        interruptions++;
    }
    static unsigned calls;
    set_timer(20 + calls++ % 32, 0);
}

static void handle(int signal, void (*handler)(int, siginfo_t *, void *))
{
    const struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(signal, &action, NULL);
}

static uint64_t digest_of(unsigned sequence)
{
    digest = 0;
    fill_state(sequence);
    run(sequence, REPEATS);
    note_state();
    return digest;
}

static void report(unsigned sequence, bool has_timer)
{
    enum { INTERRUPTIONS = 40 };
    printf("== sequence %u\n", sequence);
    for (unsigned place = sequence; place < sequence + (has_timer ? 1 : 3); place++) {
        choose_place(place);
        const uint64_t first = digest_of(sequence);
        printf("in place %u: %016lx\n", place % PLACES, first);
        if (!has_timer)
            continue;
        is_verbose = false;
        interruptions = 0;
        set_timer(20, 0);
        while (interruptions < INTERRUPTIONS)
            insist(digest_of(sequence) == first, "signals changed the result");
        set_timer(0, 0);
    }
}

static void trace_all(void)
{
    handle(SIGTRAP, on_step);
    for (unsigned sequence = 0; sequence < sequence_count; sequence++) {
        choose_place(sequence);
        fill_state(sequence);
        data->state.flags |= TRAP_FLAG;
        run(sequence, REPEATS);
    }
}

static void run_all(uint32_t repeats)
{
    for (unsigned sequence = 0; sequence < sequence_count; sequence++) {
        choose_place(sequence);
        run(sequence, repeats);
    }
}

/* With the C library's return from it, this is four instructions, two loads and one store. */
volatile uint32_t ticks;
void tick(int signal);
__asm__(".pushsection .text; tick: incl ticks(%rip); ret; .popsection");

int main(int argc, char **argv)
{
    insist(argc > 1, "no mode");
    /* Not strtol, whose path would differ between the two runs whose counts are subtracted. */
    const long is_on = argc > 2 ? argv[2][0] - '0' : 0;
    const bool is_marked = !strcmp(argv[1], "marked");
    setvbuf(stdout, NULL, _IOLBF, 0);
    has_faults = is_marked || !strcmp(argv[1], "faults");
    place_code();
    handle(SIGSEGV, on_fault);
    handle(SIGFPE, on_fault);
    handle(SIGALRM, on_timer);
    for (unsigned place = 0; place < PLACES; place++) {
        choose_place(place);
        fill_state(place);
    }

    if (is_marked) {
        mark();
        if (is_on)
            run_all(2);
        _exit(EXIT_SUCCESS);
    }
    if (!strcmp(argv[1], "tally")) {
        signal(SIGALRM, tick);
        set_timer(200 * is_on, 200 * is_on);
        run_all(10000);
        set_timer(0, 0);
        _exit(write(STDOUT_FILENO, (const void *)&ticks, sizeof ticks) != sizeof ticks);
    }

    const bool traces = !strcmp(argv[1], "trace"), has_timer = !strcmp(argv[1], "timer");
    if (traces || has_timer)
        insist(open_views(argv[0], traces), "no file of views");
    if (traces) {
        trace_all();
        return EXIT_SUCCESS;
    }

    overflow_starter *start_overflows = load_overflow_starter();
    if (start_overflows)
        start_overflows(has_timer ? RARE_OVERFLOWS : FREQUENT_OVERFLOWS);
    const long number = argc > 2 ? strtol(argv[2], NULL, 10) : -1;
    is_verbose = number >= 0;
    for (unsigned sequence = 0; sequence < sequence_count; sequence++)
        if (number < 0 || number == sequence)
            report(sequence, has_timer);
}
