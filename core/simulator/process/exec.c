#include "simulator/process/exec.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "simulator/counts/profile.h"
#include "simulator/process/gate.h"
#include "simulator/process/own_path.h"
#include "simulator/process/program.h"
#include "simulator/process/settings.h"
#include "simulator/support/guest.h"
#include "simulator/support/host.h"

/* An array of strings in the program's memory. */
struct strings {
    char *const *list;
    size_t count;
};

/* Names the file as the kernel does for the new program, which is also a way to open it. */
static int64_t name_file(char name[PATH_MAX], int folder, uint64_t address, uint64_t flags)
{
    const char *path = pointer_to(address);
    const int64_t length = guest_length(address, 1);
    if (flags & ~(uint64_t)(AT_EMPTY_PATH | AT_SYMLINK_NOFOLLOW))
        return -EINVAL;
    if (length < 0)
        return length;
    if (length >= PATH_MAX)
        return -ENAMETOOLONG;
    if (length == 0 && !(flags & AT_EMPTY_PATH))
        return -ENOENT;
    if (folder == AT_FDCWD || *path == '/') {
        memcpy(name, path, (size_t)length + 1);
        return 0;
    }
    host_format(name, PATH_MAX, "/dev/fd/%d%s%s", folder, length ? "/" : "", path);
    return is_error(KERNEL(fcntl, folder, F_GETFD)) ? -EBADF : 0;
}

static bool find_strings(struct strings *strings, uint64_t address)
{
    const int64_t count = address ? guest_length(address, sizeof(char *)) : 0;
    *strings = (struct strings){pointer_to(address), (size_t)count};
    return count >= 0;
}

/* The room for copies of the variables that need a disguise, or -EFAULT. */
static int64_t room_for_disguises(struct strings environment)
{
    int64_t room = 0;
    for (size_t i = 0; i < environment.count; i++) {
        const int64_t length = guest_length((uint64_t)environment.list[i], 1);
        if (length < 0)
            return length;
        if (variable_needs_disguise(environment.list[i]))
            room += length + 1;
    }
    return room;
}

/* Returns what follows the array. */
static const char **list_arguments(const char **next, struct strings arguments,
                                   const struct program *program, const char *name)
{
    for (size_t i = program->word_count; i > 0; i--)
        *next++ = program->words[i - 1];
    if (program->word_count)
        *next++ = name;
    for (size_t i = program->word_count ? 1 : 0; i < arguments.count; i++)
        *next++ = arguments.list[i];
    return next + 1;
}

static void list_variables(const char **next, struct strings environment,
                           const struct settings_text *text)
{
    char *copy = (char *)(next + environment.count + SETTINGS_VARIABLES + 1);
    for (size_t i = 0; i < environment.count; i++) {
        const char *variable = environment.list[i];
        *next++ = variable_needs_disguise(variable) ? copy : variable;
        if (next[-1] == copy) {
            char *end = stpcpy(copy, variable);
            variable_toggle_disguise(copy);
            copy = end + 1;
        }
    }
    for (int i = 0; i < SETTINGS_VARIABLES; i++)
        *next++ = text->variables[i];
}

static int64_t execute_engine(struct thread *thread, const uint64_t call[6],
                              const struct program *program, const struct settings *settings)
{
    struct strings arguments;
    struct strings environment;
    if (!find_strings(&arguments, call[2]) || !find_strings(&environment, call[3]))
        return -EFAULT;
    const int64_t room = room_for_disguises(environment);
    if (room < 0)
        return room;
    const size_t pointers =
        program->word_count + 1 + arguments.count + 1 + environment.count + SETTINGS_VARIABLES + 1;
    thread->scratch_size = pointers * sizeof(char *) + (size_t)room;
    thread->scratch = memory_reserve(thread->scratch_size);
    if (!thread->scratch) {
        complain_of_memory();
        return -ENOMEM;
    }

    struct settings_text text;
    settings_write(settings, &text);
    const char **variables = list_arguments(thread->scratch, arguments, program, settings->name);
    list_variables(variables, environment, &text);
    KERNEL(fcntl, program->file, F_SETFD, 0);
    if (!thread->is_guest)
        profile_note_end(true);
    const int64_t result = gate_system_call(
        SYS_execve, KERNEL_WORDS(engine_path(), thread->scratch, variables, 0, 0, 0, 0));
    if (!thread->is_guest)
        profile_note_end(false);
    thread_release_scratch(thread);
    if (result != -ENOENT && result != -EACCES)
        return result;
    complain("cannot run %.300s, since the simulator at %.300s is out of its reach. Install "
             "Papillon where the program can see it.",
             settings->name, engine_path());
    return PROGRAM_REFUSED;
}

int64_t exec_program(struct thread *thread, const uint64_t arguments[6])
{
    struct settings settings;
    struct program program;
    int64_t result = name_file(settings.name, (int)arguments[0], arguments[1], arguments[4]);
    if (result == 0)
        result = program_open(&program, settings.name, arguments[4]);
    if (result != 0)
        return result;

    settings.caches = own_settings.caches;
    settings.file = program.file;
    settings.ignores_trap = thread->process->actions.of[SIGTRAP].handler == ACTION_IGNORE;
    result = membership_hand_on(thread->ledger_page, &settings.membership)
                 ? execute_engine(thread, arguments, &program, &settings)
                 : PROGRAM_REFUSED;
    KERNEL(close, program.file);
    return result;
}
