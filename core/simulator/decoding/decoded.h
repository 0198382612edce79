/* An instruction as Zydis decodes it. */
#ifndef SIMULATOR_DECODING_DECODED_H
#define SIMULATOR_DECODING_DECODED_H

#include <Zydis/Zydis.h>

struct decoded {
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT]; /* with the hidden ones */
};

#endif
