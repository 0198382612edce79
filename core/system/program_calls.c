#include "system/program_calls.h"

program_gate *gate_to_program;
