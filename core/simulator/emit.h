/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Appends flat intermediate code to a block. Values are constants or temporaries. */
#ifndef SIMULATOR_EMIT_H
#define SIMULATOR_EMIT_H

#include "simulator/valgrind_api.h"

static inline IRExpr *word(uint64_t value)
{
    return IRExpr_Const(IRConst_U64(value));
}

static inline IRExpr *emit(IRSB *block, IRExpr *expression)
{
    const IRTemp result = newIRTemp(block->tyenv, typeOfIRExpr(block->tyenv, expression));
    addStmtToIRSB(block, IRStmt_WrTmp(result, expression));
    return IRExpr_RdTmp(result);
}

static inline IRExpr *emit_binary(IRSB *block, IROp operation, IRExpr *left, IRExpr *right)
{
    return emit(block, IRExpr_Binop(operation, left, right));
}

static inline IRExpr *emit_get(IRSB *block, Int offset)
{
    return emit(block, IRExpr_Get(offset, Ity_I64));
}

static inline IRExpr *emit_load(IRSB *block, IRExpr *address)
{
    return emit(block, IRExpr_Load(Iend_LE, Ity_I64, address));
}

/* Without a guard the call is always made. */
static inline IRDirty *emit_call(IRSB *block, IRExpr *guard, void *function, IRExpr **arguments)
{
    IRDirty *call = unsafeIRDirty_0_N(0, "papillon", VG_(fnptr_to_fnentry)(function), arguments);
    if (guard)
        call->guard = guard;
    addStmtToIRSB(block, IRStmt_Dirty(call));
    return call;
}

#endif
