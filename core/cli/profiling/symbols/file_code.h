/* Names the points of an ELF file or of the vDSO. */
#ifndef CLI_PROFILING_SYMBOLS_FILE_CODE_H
#define CLI_PROFILING_SYMBOLS_FILE_CODE_H

#include "cli/profiling/symbols/named_code.h"

/*
 * The points are in order, and come as offsets. If the file can be read, they leave as addresses
 * with instances; otherwise the object gets a problem. A minor object is not worth a debug file
 * that is slow to unpack. It fails only for lack of memory.
 */
bool file_code_name_points(struct named_code *code, const struct code_object *object,
                           bool is_minor);

#endif
