/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind's interface for tools, whose headers depend on this order. */
#ifndef SIMULATOR_VALGRIND_API_H
#define SIMULATOR_VALGRIND_API_H

#include <pub_tool_basics.h>
#include <pub_tool_vki.h>

#include <pub_tool_aspacemgr.h>
#include <pub_tool_guest.h>
#include <pub_tool_libcassert.h>
#include <pub_tool_libcbase.h>
#include <pub_tool_libcprint.h>
#include <pub_tool_machine.h>
#include <pub_tool_mallocfree.h>
#include <pub_tool_options.h>
#include <pub_tool_threadstate.h>
#include <pub_tool_tooliface.h>
#include <pub_tool_transtab.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Valgrind passes every address as a number. The tool shares the program's address space. */
static inline void *pointer_to(Addr address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
