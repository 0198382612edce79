/* Initialises the library and looks up an event, or only loads it. Usage: initialiser 1|0 */
#include <papi.h>

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '0')
        return 0;
    return PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT ||
           PAPI_query_event(PAPI_FP_OPS) != PAPI_OK;
}
