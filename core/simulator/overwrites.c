/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "simulator/overwrites.h"

static bool is_load(const IRStmt *statement)
{
    return statement->tag == Ist_LoadG ||
           (statement->tag == Ist_WrTmp && statement->Ist.WrTmp.data->tag == Iex_Load);
}

/* Whether it can read these bytes of the registers, or fault and so show them to a handler. */
static bool may_observe(const IRStmt *statement, Int offset, Int size)
{
    if (statement->tag != Ist_WrTmp)
        return statement->tag != Ist_NoOp && statement->tag != Ist_IMark &&
               statement->tag != Ist_Put;
    const IRExpr *value = statement->Ist.WrTmp.data;
    if (value->tag == Iex_Get)
        return value->Iex.Get.offset < offset + size &&
               offset < value->Iex.Get.offset + sizeofIRType(value->Iex.Get.ty);
    return value->tag == Iex_Load || value->tag == Iex_GetI ||
           (value->tag == Iex_Binop && primopMightTrap(value->Iex.Binop.op));
}

static Int size_written(const IRSB *block, const IRStmt *write)
{
    return sizeofIRType(typeOfIRExpr(block->tyenv, write->Ist.Put.data));
}

static bool is_overwritten(const IRSB *block, int index)
{
    const Int offset = block->stmts[index]->Ist.Put.offset;
    const Int size = size_written(block, block->stmts[index]);
    while (++index < block->stmts_used && !may_observe(block->stmts[index], offset, size)) {
        const IRStmt *later = block->stmts[index];
        if (later->tag == Ist_Put && later->Ist.Put.offset == offset &&
            size_written(block, later) >= size)
            return true;
    }
    return false;
}

void overwrites_remove(IRSB *block)
{
    bool has_loaded = false; /* in this instruction */
    for (int i = 0; i < block->stmts_used; i++) {
        const IRStmt *statement = block->stmts[i];
        has_loaded = statement->tag != Ist_IMark && (has_loaded || is_load(statement));
        if (statement->tag == Ist_Put &&
            (!has_loaded || statement->Ist.Put.data->tag == Iex_Const) && is_overwritten(block, i))
            block->stmts[i] = IRStmt_NoOp();
    }
}
