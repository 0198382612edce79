/* fork, vfork, posix_spawn and exec, and what the new program finds. */
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/stat.h>

#include "cases.h"

static char folder[] = "/tmp/papillon-processes-XXXXXX";
static char *const no_strings[] = {NULL};

static void remove_folder(void)
{
    unlink("file");
    unlink("inner");
    rmdir(folder);
}

static void enter_new_folder(void)
{
    check(arguments[0] = realpath(arguments[0], NULL));
    check(mkdtemp(folder) && !chdir(folder));
    atexit(remove_folder);
}

static void write_file(const char *name, mode_t mode, const void *bytes, size_t size)
{
    unlink(name);
    const int file = open(name, O_WRONLY | O_CREAT, mode);
    check(write(file, bytes, size) == (ssize_t)size && !close(file));
}

static void write_script(const char *name, const char *text)
{
    write_file(name, 0700, text, strlen(text));
}

static void print_file(const char *path)
{
    FILE *file = fopen(path, "r");
    printf("%s: ", path);
    for (int byte; (byte = getc(file)) != EOF;)
        putchar(byte && byte != '\n' ? byte : '|');
    putchar('\n');
    fclose(file);
}

REQUESTED_CASE(describe)
{
    char path[PAGE] = "";
    for (char **argument = arguments; *argument; argument++)
        show_text(*argument);
    for (char **variable = environ; *variable; variable++)
        show_text(*variable);
    check(readlink("/proc/self/exe", path, sizeof path - 1) > 0);
    show_text(path);
    show_text((const char *)getauxval(AT_EXECFN));
    print_file("/proc/self/cmdline");
    print_file("/proc/self/environ");
    print_file("/proc/self/comm");
}

static void execute(const char *path, char *const *words, char *const *environment)
{
    const pid_t child = fork();
    if (!child) {
        show_call(execve(path, words, environment));
        _exit(99);
    }
    show_end(child);
}

CASE(forks)
{
    static volatile int value = 1;
    const pid_t child = fork();
    if (!child)
        _exit(++value);
    show_end(child);
    show(value);
}

CASE(vforks)
{
    static volatile int value;
    for (volatile int round = 0; round < 6; round++) {
        const pid_t child = vfork();
        if (!child) {
            value++;
            if (round % 3 == 1)
                execle("/bin/sh", "sh", "-c", "exit 4", NULL, no_strings);
            if (round % 3 == 2)
                kill(getpid(), SIGKILL);
            _exit(3);
        }
        show_end(child);
        show(value);
    }
}

static void announce(int signal, siginfo_t *info, void *context)
{
    puts("the parent's handler is still there");
}

CASE(spawns)
{
    char *const words[] = {"other name", "describe", NULL};
    const sigset_t defaults = set_of(SIGUSR1);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    pid_t child;
    handle(SIGUSR1, announce, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    check(!posix_spawn(&child, arguments[0], NULL, &attributes, words, no_strings));
    show_end(child);
    raise(SIGUSR1);
    show(posix_spawn(&child, "/no/such/program", NULL, NULL, words, no_strings));
    show(posix_spawn(&child, "/etc/passwd", NULL, NULL, words, no_strings));
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 5, "/no/such/file", O_RDONLY, 0);
    show(posix_spawn(&child, arguments[0], &actions, NULL, words, no_strings));
    show(system("echo a pipeline | tr a-z A-Z; exit 2"));
}

CASE(arguments_and_environments)
{
    char *const words[] = {"-name", "describe", "", "two words", NULL};
    execute(arguments[0], words, no_strings);
    execute(arguments[0], words, NULL);
    execute(arguments[0], words, (char *[]){"A=1", "A=2", "no value", "", NULL});
    execute("/proc/self/exe", words, no_strings);
    execute("/usr/bin/env", no_strings, (char *[]){"ONLY=this", NULL});
}

CASE(very_many_arguments)
{
    static char *words[20000] = {"sh", "-c", "echo $#"};
    for (size_t i = 3; i < COUNT_OF(words) - 1; i++)
        words[i] = "some word";
    execute("/bin/sh", words, no_strings);
}

CASE(variables_of_the_dynamic_linker)
{
    char *preload, *path;
    char *const words[] = {"linked", NULL};
    check(asprintf(&preload, "LD_PRELOAD=%s", beside_program("answer_2.so")) > 0);
    check(asprintf(&path, "LD_LIBRARY_PATH=%s", beside_program("other")) > 0);
    execute(beside_program("linked"), words, no_strings);
    execute(beside_program("linked"), words, (char *[]){preload, NULL});
    execute(beside_program("linked"), words, (char *[]){path, NULL});
    execute(beside_program("linked"), words, (char *[]){"LD_PRELOAD=/no/such.so", NULL});
    execute("/lib64/ld-linux-x86-64.so.2",
            (char *[]){"ld.so", (char *)beside_program("linked"), NULL}, no_strings);
}

CASE(scripts)
{
    char *const words[] = {"ignored", "first", NULL};
    enter_new_folder();
    write_script("file", "#!/bin/sh\necho \"$0 $*\"; cat /proc/$$/comm\n");
    execute("./file", words, no_strings);
    write_script("file", "#! \t/bin/echo  one  argument \n");
    execute("file", words, no_strings);
    check(!unlink("file") && !symlink(arguments[0], "inner"));
    write_script("file", "#!inner describe");
    execute("./file", words, no_strings);
    write_script("inner", "#!/bin/echo inner's\n");
    write_script("file", "#!./inner outer's\n");
    execute("./file", words, no_strings);
}

static void execute_descriptor(int file, const char *path)
{
    char *const words[] = {"name", "describe", NULL};
    const pid_t child = fork();
    if (!child)
        _exit(execveat(file, path, words, no_strings, *path ? 0 : AT_EMPTY_PATH) ? errno : 0);
    show_end(child);
}

static size_t read_program(char **bytes)
{
    struct stat status;
    const int file = open(arguments[0], O_RDONLY);
    check(!fstat(file, &status));
    *bytes = mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
    close(file);
    return status.st_size;
}

UNDISTURBED_CASE(by_descriptor)
{
    char *bytes;
    const size_t size = read_program(&bytes);
    execute_descriptor(open(arguments[0], O_RDONLY | O_CLOEXEC), "");
    execute_descriptor(open(arguments[0], O_PATH), "");
    execute_descriptor(open(beside_program("."), O_PATH | O_CLOEXEC), "processes");
    const int copy = memfd_create("copy", MFD_CLOEXEC);
    check(write(copy, bytes, size) == (ssize_t)size);
    execute_descriptor(copy, "");
    execute_descriptor(99, "");
}

CASE(failed_executions)
{
    static char huge[200000];
    char *const words[] = {"name", "describe", NULL};
    char *bytes;
    enter_new_folder();
    memset(huge, 'x', sizeof huge - 1);
    show_call(execve("absent", words, no_strings));
    show_call(execve("", words, no_strings));
    show_call(execve(".", words, no_strings));
    show_call(execve("/dev/null", words, no_strings));
    show_call(execve(huge, words, no_strings));
    show_call(execve(map_pages(1, PROT_NONE), words, no_strings));
    show_call(execve(arguments[0], map_pages(1, PROT_NONE), no_strings));
    show_call(execve(arguments[0], (char *[]){"name", "describe", huge, NULL}, no_strings));

    const char *texts[] = {"",       "echo no interpreter\n", "#!\n", "#!/absent\n", "#!./file\n",
                           "\177ELF"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_script("file", texts[i]);
        show_call(execve("file", words, no_strings));
    }
    const size_t size = read_program(&bytes);
    write_file("file", 0600, bytes, size);
    show_call(execve("file", words, no_strings));
    char *linker = memmem(bytes, size, "ld-linux", 8);
    check(linker);
    *linker = 'X';
    write_file("file", 0700, bytes, size);
    show_call(execve("file", words, no_strings));
}
