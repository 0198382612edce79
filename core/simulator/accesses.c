/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "simulator/accesses.h"

struct site {
    struct accesses *accesses;
    const IRSB *block;
    int statement;
};

/* Follows copies and additions of constants back to where the address came from. */
static void resolve(struct access *access, const struct site *site)
{
    if (access->address->tag == Iex_Const) {
        access->base = IRTemp_INVALID;
        access->offset = access->address->Iex.Const.con->Ico.U64;
        return;
    }
    access->base = access->address->Iex.RdTmp.tmp;
    for (int i = site->statement - 1; i >= 0; i--) {
        const IRStmt *statement = site->block->stmts[i];
        if (statement->tag != Ist_WrTmp || statement->Ist.WrTmp.tmp != access->base)
            continue;
        const IRExpr *value = statement->Ist.WrTmp.data;
        if (value->tag == Iex_RdTmp) {
            access->base = value->Iex.RdTmp.tmp;
            continue;
        }
        if (value->tag != Iex_Binop || value->Iex.Binop.op != Iop_Add64 ||
            value->Iex.Binop.arg1->tag != Iex_RdTmp || value->Iex.Binop.arg2->tag != Iex_Const)
            return;
        access->base = value->Iex.Binop.arg1->Iex.RdTmp.tmp;
        access->offset += value->Iex.Binop.arg2->Iex.Const.con->Ico.U64;
    }
}

static bool are_comparable(const struct access *left, const struct access *right)
{
    return !left->guard && !right->guard && left->base == right->base;
}

/* Extends the first access over the second, if that begins within it or at its end. */
static bool absorb(struct access *first, const struct access *second)
{
    const uint64_t distance = second->offset - first->offset;
    if (!are_comparable(first, second) || first->kind != second->kind || distance > first->size)
        return false;
    if (distance + second->size > first->size)
        first->size = distance + second->size;
    return true;
}

static void note(const struct site *site, enum sim_access kind, IRExpr *address, Int size,
                 IRExpr *guard)
{
    const bool always = !guard || (guard->tag == Iex_Const && guard->Iex.Const.con->Ico.U1);
    struct access access = {
        .kind = kind, .address = address, .guard = always ? NULL : guard, .size = (uint64_t)size};
    resolve(&access, site);

    struct accesses *accesses = site->accesses;
    for (int i = 0; i < accesses->count; i++) {
        if (absorb(&accesses->list[i], &access))
            return;
        if (absorb(&access, &accesses->list[i])) {
            accesses->list[i] = access;
            return;
        }
    }
    if (accesses->count < MAX_ACCESSES)
        accesses->list[accesses->count++] = access;
}

static Int size_of(const struct site *site, const IRExpr *data)
{
    return sizeofIRType(typeOfIRExpr(site->block->tyenv, data));
}

static void note_guarded_load(const struct site *site, const IRLoadG *load)
{
    IRType widened;
    IRType loaded;
    typeOfIRLoadGOp(load->cvt, &widened, &loaded);
    note(site, SIM_READ, load->addr, sizeofIRType(loaded), load->guard);
}

static void note_exchange(const struct site *site, const IRCAS *exchange)
{
    const Int size = size_of(site, exchange->dataLo) * (exchange->dataHi ? 2 : 1);
    note(site, SIM_READ, exchange->addr, size, NULL);
    note(site, SIM_WRITE, exchange->addr, size, NULL);
}

static void note_helper(const struct site *site, const IRDirty *call)
{
    if (call->mFx == Ifx_Read || call->mFx == Ifx_Modify)
        note(site, SIM_READ, call->mAddr, call->mSize, call->guard);
    if (call->mFx == Ifx_Write || call->mFx == Ifx_Modify)
        note(site, SIM_WRITE, call->mAddr, call->mSize, call->guard);
}

void accesses_note(struct accesses *accesses, const IRSB *block, int statement)
{
    const struct site site = {accesses, block, statement};
    const IRStmt *noted = block->stmts[statement];
    switch (noted->tag) {
    case Ist_WrTmp: {
        const IRExpr *value = noted->Ist.WrTmp.data;
        if (value->tag == Iex_Load)
            note(&site, SIM_READ, value->Iex.Load.addr, size_of(&site, value), NULL);
        break;
    }
    case Ist_Store:
        note(&site, SIM_WRITE, noted->Ist.Store.addr, size_of(&site, noted->Ist.Store.data), NULL);
        break;
    case Ist_LoadG:
        note_guarded_load(&site, noted->Ist.LoadG.details);
        break;
    case Ist_StoreG: {
        const IRStoreG *store = noted->Ist.StoreG.details;
        note(&site, SIM_WRITE, store->addr, size_of(&site, store->data), store->guard);
        break;
    }
    case Ist_CAS:
        note_exchange(&site, noted->Ist.CAS.details);
        break;
    case Ist_Dirty:
        note_helper(&site, noted->Ist.Dirty.details);
        break;
    default:
        break;
    }
}

bool accesses_repeats(const struct accesses *accesses, int index)
{
    if (index == 0)
        return false;
    const struct access *access = &accesses->list[index];
    const struct access *previous = access - 1;
    return are_comparable(previous, access) && previous->offset == access->offset &&
           previous->size == access->size;
}
