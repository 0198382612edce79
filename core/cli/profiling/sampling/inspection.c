#include "cli/profiling/sampling/inspection.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/profiling/ranks.h"
#include "cli/support/basics.h"
#include "system/processes.h"
#include "system/text.h"

/* Gives its variables end to end, and their length, which is 0 after any failure. */
static size_t read_variables(int32_t pid, char **text)
{
    enum { CHUNK = 16384 };
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/environ", (int)pid);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    size_t length = 0, capacity = 0;
    ssize_t got = -1;
    while (RESERVE(*text, capacity, length + CHUNK + 1) &&
           (got = read(fd, *text + length, CHUNK)) > 0)
        length += (size_t)got;
    close(fd);
    return got == 0 ? length : 0;
}

bool inspect_rank(int32_t pid, int32_t *rank)
{
    char *text = NULL;
    const size_t length = read_variables(pid, &text);
    const bool is_read = length > 0 && rank_from_variables(text, length, rank);
    free(text);
    return is_read;
}

bool inspect_code(int32_t pid, uint64_t address, struct inspected_code *code)
{
    char line[PATH_MAX + 128];
    snprintf(line, sizeof line, "/proc/%d/maps", (int)pid);
    FILE *maps = fopen(line, "re");
    struct mapping *mapping = &code->mapping;
    bool is_found = false;
    while (maps && !is_found && fgets(line, sizeof line, maps)) {
        char rights[5];
        int name;
        line[strcspn(line, "\n")] = '\0';
        is_found = sscanf(line, "%" SCNx64 "-%" SCNx64 " %4s %" SCNx64 " %*s %" SCNu64 " %n",
                          &mapping->start, &mapping->end, rights, &mapping->offset, &code->inode,
                          &name) == 5 &&
                   strchr(rights, 'x') && mapping->start <= address && address < mapping->end;
        if (is_found)
            text_copy(code->name, sizeof code->name, line + name);
    }
    if (maps)
        fclose(maps);
    return is_found;
}

bool inspect_is_running(int32_t pid)
{
    enum { EXITING = 4 }; /* the kernel's PF_EXITING */
    const long long flags = process_field(pid, PROCESS_FLAGS);
    return !(flags & EXITING) && process_field(pid, PROCESS_START) != 0;
}
