/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * To keep every load, Valgrind is told to update the registers after each instruction. Most of
 * those writes, to the flags and the program counter, are overwritten before anything can see them.
 */
#ifndef SIMULATOR_OVERWRITES_H
#define SIMULATOR_OVERWRITES_H

#include "simulator/valgrind_api.h"

/* Removes such writes, except those that keep a load alive. */
void overwrites_remove(IRSB *block);

#endif
