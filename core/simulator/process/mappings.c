#include "simulator/process/mappings.h"

#include <elf.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>

#include "simulator/counts/profile.h"
#include "simulator/support/host.h"
#include "simulator/translation/cache.h"
#include "simulator/translation/code_map.h"
#include "simulator/translation/origins.h"

static struct range pages_at(uint64_t address, uint64_t size)
{
    return (struct range){address, address + round_up(size, PAGE_BYTES)};
}

static void discard_code(struct range range)
{
    if (ranges_overlap(&code_map.executable, range))
        cache_discard(range);
}

static void note_protection(struct range range, uint64_t protection)
{
    discard_code(range);
    ranges_assign(&code_map.executable, range, protection & PROT_EXEC);
    ranges_assign(&code_map.writable, range, (protection & PROT_EXEC) && (protection & PROT_WRITE));
}

static void note_mapping(struct range range, uint64_t protection, bool is_shared)
{
    note_protection(range, protection);
    ranges_assign(&code_map.shared, range, is_shared);
    ranges_assign(&code_map.library, range, false);
    origins_forget(range);
}

/* Any ELF file may be made executable later. Code in another file is taken to be generated. */
static void note_origin(struct range range, const uint64_t arguments[6])
{
    const int64_t file = (int)arguments[4];
    struct stat status = {.st_mode = 0};
    char magic[SELFMAG] = "";
    if (!profile_is_on() || (arguments[3] & MAP_ANONYMOUS) || KERNEL(fstat, file, &status) != 0 ||
        !S_ISREG(status.st_mode) || KERNEL(pread64, file, magic, sizeof magic, 0) != sizeof magic ||
        memcmp(magic, ELFMAG, sizeof magic) != 0)
        return;
    char path[PATH_MAX] = "";
    path_of_file(file, path);
    if (*path)
        origins_assign(range, (struct origin){profile_log_file(path, &status), arguments[5]});
}

/* With protection keys, memory that is only executable could not be translated. */
static uint64_t made_readable(uint64_t protection)
{
    return protection & PROT_EXEC ? protection | PROT_READ : protection;
}

/* A private mapping shows what is written to its file, and a nameless file is there for that. */
static bool can_change_by_file(const uint64_t arguments[6])
{
    struct stat status = {.st_nlink = 1};
    if (!(arguments[3] & MAP_ANONYMOUS))
        KERNEL(fstat, arguments[4], &status);
    return status.st_nlink == 0;
}

static void note_new_protection(uint64_t address, uint64_t size, uint64_t protection)
{
    struct range range = pages_at(address, size);
    if ((protection & PROT_GROWSDOWN) && (protection & PROT_EXEC)) {
        enum { DEEPEST = 1 << 30 };
        struct rlimit limit = {0, 0};
        KERNEL(getrlimit, RLIMIT_STACK, &limit);
        range.begin -= round_down(limit.rlim_cur < DEEPEST ? limit.rlim_cur : DEEPEST, PAGE_BYTES);
    }
    note_protection(range, protection);
}

/* The kernel moves only what has the same protection throughout. */
static void note_move(const uint64_t arguments[6], uint64_t destination)
{
    const struct range first_page = pages_at(arguments[0], 1);
    const uint64_t protection = (ranges_overlap(&code_map.executable, first_page) ? PROT_EXEC : 0) |
                                (ranges_overlap(&code_map.writable, first_page) ? PROT_WRITE : 0);
    const bool is_shared = ranges_overlap(&code_map.shared, first_page);
    uint64_t end = UINT64_MAX;
    const struct origin origin = origins_find(arguments[0], &end);
    enum { KEEPS_OLD_MAPPING = 4 }; /* MREMAP_DONTUNMAP */
    if (arguments[3] & KEEPS_OLD_MAPPING)
        discard_code(pages_at(arguments[0], arguments[1]));
    else
        note_mapping(pages_at(arguments[0], arguments[1]), PROT_NONE, false);
    note_mapping(pages_at(destination, arguments[2]), protection, is_shared);
    origins_assign(pages_at(destination, arguments[2]), origin);
}

static void note_call(int64_t number, const uint64_t arguments[6], uint64_t result)
{
    struct shmid_ds segment = {.shm_segsz = 0};
    switch (number) {
    case SYS_mmap:
        note_mapping(pages_at(result, arguments[1]), arguments[2],
                     (arguments[3] & MAP_SHARED) || can_change_by_file(arguments));
        note_origin(pages_at(result, arguments[1]), arguments);
        break;
    case SYS_munmap:
        note_mapping(pages_at(arguments[0], arguments[1]), PROT_NONE, false);
        break;
    case SYS_mremap:
        note_move(arguments, result);
        break;
    case SYS_madvise:
        discard_code(pages_at(arguments[0], arguments[1]));
        break;
    case SYS_shmdt:
        if (ranges_overlap(&code_map.executable, pages_at(arguments[0], 1)))
            cache_discard(ALL_ADDRESSES);
        break;
    case SYS_shmat:
        KERNEL(shmctl, arguments[0], IPC_STAT, &segment);
        note_mapping(pages_at(result, segment.shm_segsz), arguments[2] & SHM_EXEC ? PROT_EXEC : 0,
                     true);
        break;
    default:
        note_new_protection(arguments[0], arguments[1], arguments[2]);
    }
}

/* A change of protection that fails at a hole has been made up to there. */
static void note_up_to_hole(struct range range, uint64_t protection)
{
    const uint64_t pages = (range.end - range.begin) / PAGE_BYTES;
    uint64_t mapped = 0;
    for (uint64_t most = pages; mapped < most;) {
        const uint64_t middle = (mapped + most + 1) / 2;
        if (KERNEL(msync, range.begin, middle * PAGE_BYTES, MS_ASYNC) == 0)
            mapped = middle;
        else
            most = middle - 1;
    }
    if (mapped > 0 && mapped < pages)
        note_protection(pages_at(range.begin, mapped * PAGE_BYTES), protection);
}

static void refuse_if_reserved(struct range range)
{
    if (ranges_overlap(&code_map.reserved, range) || memory_is_engines(range.begin, range.end))
        refuse(
            "the program takes the memory from %#lx to %#lx, some of which the simulator is using.",
            range.begin, range.end);
}

static void guard_reserved(int64_t number, const uint64_t arguments[6], struct range range)
{
    if (number == SYS_mmap ? arguments[3] & MAP_FIXED
                           : number != SYS_madvise && number != SYS_shmat)
        refuse_if_reserved(range);
    if (number == SYS_mremap && (arguments[3] & MREMAP_FIXED))
        refuse_if_reserved(pages_at(arguments[4], arguments[2]));
}

int64_t mappings_change(int64_t number, const uint64_t programs_arguments[6])
{
    uint64_t arguments[6];
    memcpy(arguments, programs_arguments, sizeof arguments);
    const bool protects = number == SYS_mprotect || number == SYS_pkey_mprotect;
    if (protects || number == SYS_mmap)
        arguments[2] = made_readable(arguments[2]);
    /* A segment that is detached has no size here, so its first page stands for it. */
    const struct range range =
        pages_at(arguments[0], arguments[1] && number != SYS_shmdt ? arguments[1] : 1);
    guard_reserved(number, arguments, range);

    /*
     * A call that takes code away holds the lock, so that no thread translates what has gone, or
     * has its note of a new mapping there undone. The others may take long, and do without.
     */
    lock_take(&cache_lock);
    const bool is_known = ranges_overlap(&code_map.executable, range) ||
                          (number != SYS_madvise && ranges_overlap(&code_map.shared, range));
    if (!is_known)
        lock_give(&cache_lock);
    const int64_t result = kernel_call(number, arguments);
    if (!is_known && (number == SYS_munmap || number == SYS_madvise || number == SYS_shmdt))
        return result;
    if (!is_known)
        lock_take(&cache_lock);
    if (!is_error(result) && !is_known && number == SYS_mremap)
        note_mapping(pages_at((uint64_t)result, arguments[2]), PROT_NONE, false);
    else if (!is_error(result))
        note_call(number, arguments, (uint64_t)result);
    else if (protects && result == -ENOMEM)
        note_up_to_hole(range, arguments[2]);
    lock_give(&cache_lock);
    return result;
}

void mappings_note(struct range range, uint64_t protection, bool is_vdso)
{
    lock_take(&cache_lock);
    note_protection(range, protection);
    if (is_vdso && profile_is_on())
        origins_assign(pages_at(range.begin, range.end - range.begin),
                       (struct origin){ORIGIN_VDSO, 0});
    lock_give(&cache_lock);
}

void mappings_distrust_all(void)
{
    lock_take(&cache_lock);
    if (!code_map.is_all_writable)
        cache_discard(ALL_ADDRESSES);
    code_map.is_all_writable = true;
    lock_give(&cache_lock);
}
