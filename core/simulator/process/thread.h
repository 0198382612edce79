/* The engine's threads, which are the program's. Their memory is reused, and never unmapped. */
#ifndef SIMULATOR_PROCESS_THREAD_H
#define SIMULATOR_PROCESS_THREAD_H

#include <signal.h>

#include "simulator/counts/accounts.h"
#include "simulator/process/actions.h"
#include "simulator/translation/cache.h"

enum { ENGINE_STACK_BYTES = 128 << 10, HANDLER_STACK_BYTES = 96 << 10 };

/* A child of vfork shares the engine's memory with its parent, but not this. */
struct process {
    struct process_account account;
    struct actions actions;
};

/* The signal that the program gets as soon as its state is known. */
struct held_signal {
    siginfo_t info;
    uint64_t mask;                       /* the program's, which the end of the handler restores */
    uint64_t mask_on_arrival;            /* another in sigsuspend and its like */
    uint64_t error, trap, fault_address; /* as in struct sigcontext */
};

struct thread {
    struct context context;
    struct thread *next;
    _Atomic bool is_free;
    bool is_awaited; /* by its parent in vfork, who then frees it */
    bool is_guest;   /* of another process than the one whose memory it shares */
    struct process *process;
    struct process own_process; /* if the thread is the first of one */
    struct cache_user cache_user;
    struct account *account;
    uint32_t ledger_page;
    struct core *core;

    uint64_t first_mask;
    stack_t signal_stack; /* the program's, for the kernel knows only the engine's */
    struct held_signal held;
    /* Signals that cannot be blocked while one is held, and were sent meanwhile. */
    uint64_t postponed;
    siginfo_t postponed_info[SIGSYS + 1];

    /* For the arguments of an exec. After one that succeeds in a child of vfork, it is still here.
     */
    void *scratch;
    size_t scratch_size;

    _Alignas(PAGE_BYTES) uint8_t handler_stack[HANDLER_STACK_BYTES];
    uint8_t stack[ENGINE_STACK_BYTES];
};

static inline struct thread *thread_of(struct context *context)
{
    return (struct thread *)context;
}

static inline stack_t handler_stack_of(struct thread *thread)
{
    return (stack_t){.ss_sp = thread->handler_stack, .ss_size = sizeof thread->handler_stack};
}

/* Returns NULL if there is no memory, or no room in the ledger or the profile. */
struct thread *thread_create(void);
/* Runs on the new thread, with all signals blocked, before it starts. */
void thread_begin(struct context *context);
/* Frees what the thread has, but not yet its own memory. */
void thread_end(struct thread *thread);
/* After a fork, in the child, which has this page in the ledger. */
void thread_become_only_one(struct thread *thread, uint32_t ledger_page);

void thread_release_scratch(struct thread *thread);

#endif
