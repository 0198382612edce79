#include "simulator/process/program.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "simulator/process/elf_file.h"
#include "simulator/process/own_path.h"
#include "simulator/support/host.h"
#include "simulator/support/kernel.h"

static int64_t refuse_program(const char *path, const char *cause)
{
    complain("cannot run %.600s: %s", path, cause);
    return PROGRAM_REFUSED;
}

/* The kernel needs no free descriptor for an exec, so this takes one that the exec would close. */
static int64_t open_for_reading(const char *path)
{
    const int64_t file = KERNEL(open, path, O_RDONLY | O_CLOEXEC);
    struct rlimit limit = {0, 0};
    if (file != -EMFILE)
        return file;
    KERNEL(getrlimit, RLIMIT_NOFILE, &limit);
    for (uint64_t other = limit.rlim_cur; other-- > 0;)
        if (KERNEL(fcntl, other, F_GETFD) == FD_CLOEXEC && KERNEL(close, other) == 0)
            return KERNEL(open, path, O_RDONLY | O_CLOEXEC);
    return file;
}

static int64_t open_executable(const char *path, uint64_t flags, struct stat *status)
{
    int64_t result = KERNEL(newfstatat, AT_FDCWD, path, status, flags & AT_SYMLINK_NOFOLLOW);
    if (is_error(result))
        return result;
    if (!S_ISREG(status->st_mode))
        return S_ISLNK(status->st_mode) ? -ELOOP : -EACCES;
    result = KERNEL(access, path, X_OK);
    if (is_error(result))
        return result;
    result = open_for_reading(path);
    return result == -EACCES
               ? refuse_program(path, "the simulator may not read it. Run it as its owner.")
               : result;
}

static bool would_gain_privileges(int file, const struct stat *status)
{
    const int64_t user = KERNEL(geteuid, 0);
    const mode_t sets_group = S_ISGID | S_IXGRP;
    struct statfs mount = {.f_flags = 0};
    return (((status->st_mode & S_ISUID) && status->st_uid != user) ||
            ((status->st_mode & sets_group) == sets_group &&
             status->st_gid != KERNEL(getegid, 0))) &&
           KERNEL(prctl, PR_GET_NO_NEW_PRIVS) != 1 && KERNEL(fstatfs, file, &mount) == 0 &&
           !(mount.f_flags & ST_NOSUID);
}

static int64_t check_elf(int file, const char *path, const struct stat *status)
{
    struct elf_file elf;
    const enum elf_verdict verdict = elf_file_read(file, &elf);
    if (verdict == ELF_INVALID)
        return -ENOEXEC;
    if (verdict == ELF_32_BIT)
        return refuse_program(path, "it is a 32-bit program. Build it for x86-64.");
    if (would_gain_privileges(file, status))
        return refuse_program(path,
                              "it is set-user-ID or set-group-ID. Run a copy without those bits.");
    return *elf.linker ? KERNEL(access, elf.linker, X_OK) : 0;
}

/* Splits "#! INTERPRETER ARGUMENT" in place. Returns the interpreter, or NULL. */
static const char *read_script_line(struct program *program, char line[SCRIPT_LINE_BYTES])
{
    static const char blanks[] = " \t";
    char *end = strchrnul(line, '\n');
    char *interpreter = line + 2 + strspn(line + 2, blanks);
    char *argument = interpreter + strcspn(interpreter, " \t\n");
    if (argument == interpreter || argument == line + SCRIPT_LINE_BYTES - 1)
        return NULL;
    while (end > argument && strchr(blanks, end[-1]))
        end--;
    *end = '\0';
    if (argument < end) {
        *argument++ = '\0';
        program->words[program->word_count++] = argument + strspn(argument, blanks);
    }
    return program->words[program->word_count++] = interpreter;
}

int64_t program_open(struct program *program, const char *path, uint64_t flags)
{
    program->word_count = 0;
    for (int depth = 0;; depth++, flags = 0) {
        struct stat status = {.st_mode = 0};
        const int64_t file = open_executable(own_path_resolve(path), flags, &status);
        if (is_error(file))
            return file;
        char line[SCRIPT_LINE_BYTES] = "";
        KERNEL(pread64, file, line, sizeof line - 1, 0);
        if (strncmp(line, "#!", 2) != 0) {
            const int64_t result = check_elf((int)file, path, &status);
            if (is_error(result))
                KERNEL(close, file);
            program->file = (int)file;
            return result;
        }
        KERNEL(close, file);
        if (depth == MAX_SCRIPTS)
            return -ELOOP;
        path = read_script_line(program, memcpy(program->lines[depth], line, sizeof line));
        if (!path)
            return -ENOEXEC;
    }
}
