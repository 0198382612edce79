/* Entry points that tell of failures. */
#include "api/library.h"
#include "system/error.h"
#include "system/text.h"

char *PAPI_strerror(int code)
{
    return (char *)error_text(code);
}

void PAPI_perror(const char *prefix)
{
    error_print(prefix);
}

const char *papillon_last_error(void)
{
    return error_sentence();
}

int papillon_fail(int code, const char *sentence)
{
    REQUIRE_POINTER(sentence);
    if (code == PAPI_OK || !error_text(code))
        return FAIL(PAPI_EINVAL, "%d is not the code of a failure. Use one of PAPI_E*.", code);
    /* It may be the latest sentence itself. */
    char copy[ERROR_SENTENCE_SIZE];
    text_copy(copy, sizeof copy, sentence);
    return FAIL(code, "%s", copy);
}

int PAPI_set_debug(int level)
{
    PAPI_option_t option = {.debug = {level, error_reporting().handler}};
    return PAPI_set_opt(PAPI_DEBUG, &option);
}
