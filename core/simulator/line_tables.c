/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Valgrind 3.19 refuses to run a program with clang's DWARF 5. Counting needs no line numbers, so
 * the link sends the reader of line tables here.
 */

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
void __wrap_vgModuleLocal_read_debuginfo_dwarf3(void);

void __wrap_vgModuleLocal_read_debuginfo_dwarf3(void)
{
}
