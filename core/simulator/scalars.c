/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "simulator/scalars.h"

#include "simulator/emit.h"

enum { NOTHING_CLEARED = -1 };

static bool clears_vector(const IRExpr *data)
{
    return data->tag == Iex_Const && data->Iex.Const.con->tag == Ico_V128 &&
           data->Iex.Const.con->Ico.V128 == 0;
}

/* Returns NULL unless the value is an integer that can fill a vector's low end. */
static IRExpr *widen(IRSB *block, IRExpr *value)
{
    const IRType type = typeOfIRExpr(block->tyenv, value);
    if (type != Ity_I64 && type != Ity_I32)
        return NULL;
    return emit(block, IRExpr_Unop(type == Ity_I64 ? Iop_64UtoV128 : Iop_32UtoV128, value));
}

IRSB *scalars_write_whole(const IRSB *original)
{
    IRSB *block = deepCopyIRSBExceptStmts(original);
    Int cleared = NOTHING_CLEARED; /* the register whose clearing was the latest change of state */
    for (int i = 0; i < original->stmts_used; i++) {
        IRStmt *statement = original->stmts[i];
        if (statement->tag == Ist_Put) {
            const Int offset = statement->Ist.Put.offset;
            IRExpr *data = statement->Ist.Put.data;
            IRExpr *whole = offset == cleared ? widen(block, data) : NULL;
            if (whole)
                statement = IRStmt_Put(offset, whole);
            cleared = clears_vector(data) ? offset : NOTHING_CLEARED;
        } else if (statement->tag != Ist_WrTmp && statement->tag != Ist_NoOp) {
            cleared = NOTHING_CLEARED;
        }
        addStmtToIRSB(block, statement);
    }
    return block;
}
