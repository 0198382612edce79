// Exceptions and backtraces, which read the return addresses on the stack.
#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>
#include <sys/time.h>

#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "cases.h"

struct Announced {
    int depth;
    ~Announced()
    {
        printf("destroyed %d with %d in flight\n", depth, std::uncaught_exceptions());
    }
};

[[gnu::noinline]] void descend(int depth, void (*at_bottom)())
{
    const Announced announced{depth};
    depth ? descend(depth - 1, at_bottom) : at_bottom();
}

static void catch_from(void (*thrower)())
{
    try {
        descend(3, thrower);
    } catch (const std::exception &error) {
        show_text(error.what());
    }
}

CASE(exceptions)
{
    catch_from([] { (void)std::vector<int>().at(1); });
    catch_from([] {
        int values[] = {2, 1};
        qsort(values, 2, sizeof *values,
              [](const void *, const void *) -> int { throw std::logic_error("through qsort"); });
    });
    std::thread(catch_from, [] { std::stoi("no number"); }).join();
    show_end_of([] { std::stoi("not caught"); });
}

CASE(thread_exit_unwinds)
{
    std::thread(descend, 2, [] { pthread_exit(nullptr); }).join();
}

CASE(exception_from_a_handler)
{
    handle(
        SIGSEGV, [](int, siginfo_t *, void *) { throw std::runtime_error("a fault"); }, SA_NODEFER);
    for (int round = 0; round < 2; round++)
        catch_from([] { *static_cast<volatile int *>(map_pages(1, PROT_READ)) = 1; });
}

static void show_backtrace()
{
    void *addresses[32];
    const int count = backtrace(addresses, COUNT_OF(addresses));
    for (int i = 0; i < count; i++) {
        Dl_info place;
        check(dladdr(addresses[i], &place));
        printf("%s+%#tx\n", basename(place.dli_fname),
               static_cast<char *>(addresses[i]) - static_cast<char *>(place.dli_fbase));
    }
}

CASE(backtraces)
{
    descend(2, show_backtrace);
    handle(
        SIGUSR1, [](int, siginfo_t *, void *) { show_backtrace(); }, 0);
    descend(1, [] { raise(SIGUSR1); });
    use_alternate_stack();
    handle(
        SIGILL, [](int, siginfo_t *, void *) { show_backtrace(), _exit(0); }, SA_ONSTACK);
    descend(1, [] { __builtin_trap(); });
}

static volatile int samples;
static void *outermost;

static void *outermost_address()
{
    void *addresses[64];
    return addresses[backtrace(addresses, COUNT_OF(addresses)) - 1];
}

[[gnu::noinline]] unsigned fibonacci(unsigned n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

// A sampling profiler unwinds from any instruction, so the address and the stack must agree.
CASE(backtraces_from_a_timer)
{
    outermost = outermost_address();
    static const itimerval once = {{0, 0}, {0, 100}};
    handle(
        SIGALRM,
        [](int, siginfo_t *, void *) {
            check(outermost_address() == outermost);
            if ((samples = samples + 1) < 1000)
                setitimer(ITIMER_REAL, &once, nullptr);
        },
        0);
    setitimer(ITIMER_REAL, &once, nullptr);
    while (samples < 1000)
        check(fibonacci(10 + samples % 2) > 0);
}
