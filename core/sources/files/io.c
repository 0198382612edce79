#include "sources/files/io.h"

#include "sources/files/file_lease.h"

#define ROW(word, unit, text)                                                                      \
    .name = (word), .key = (word), .units = (unit), .description = (text), .factor = 1
#define WITHOUT(share) .includes_library = true, .own_share = (share)

static const struct file_event events[] = {
    {ROW("rchar", "bytes", "Bytes that the process got from read and its kin"),
     WITHOUT(OWN_BYTES_READ)},
    {ROW("wchar", "bytes", "Bytes that the process gave to write and its kin"),
     WITHOUT(OWN_BYTES_WRITTEN)},
    {ROW("syscr", "", "Calls of read and its kin by the process"), WITHOUT(OWN_READS)},
    {ROW("syscw", "", "Calls of write and its kin by the process"), WITHOUT(OWN_WRITES)},
    {ROW("read_bytes", "bytes", "Bytes that the process caused to be fetched from storage"),
     WITHOUT(OWN_STORAGE_READ)},
    {ROW("write_bytes", "bytes", "Bytes that the process caused to be sent to storage"),
     WITHOUT(OWN_STORAGE_WRITTEN)},
    {ROW("cancelled_write_bytes", "bytes",
         "Bytes of write_bytes that were deleted before they reached storage"),
     WITHOUT(OWN_STORAGE_CANCELLED)},
};

static struct shared_file shared = {.fd.number = -1};

const struct file_source io_source = {
    .base = {FILE_SOURCE("io")},
    .description = "Input and output of the whole process, from /proc/PID/io",
    .file = "io",
    .events = events,
    .event_count = sizeof events / sizeof *events,
    .shared = &shared};
