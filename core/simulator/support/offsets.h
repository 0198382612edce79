/* Where the members of struct context lie, for the assembler. */
#ifndef SIMULATOR_SUPPORT_OFFSETS_H
#define SIMULATOR_SUPPORT_OFFSETS_H

#define CONTEXT_REGISTERS 4096
#define CONTEXT_FLAGS 4224
#define CONTEXT_RESUME 4232
#define CONTEXT_STACK 4240
#define CONTEXT_SELF 4248
#define CONTEXT_HAS_SIGNAL 4256
#define CONTEXT_VECTORS 8192

/* What gate_system_call returns instead of making a call that must wait for a signal's handler. */
#define RESTART_CALL (-512)

#endif
