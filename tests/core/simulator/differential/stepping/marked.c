/* Works after the stepper's mark. The letter l adds calls to libraries. Usage: marked LETTERS */
#include <math.h>
#include <string.h>

#include "mark.h"
#include "work.h"

/* Their place in a page is fixed, since string functions take another path near a page's end. */
static _Alignas(4096) char texts[2][4096];
static volatile double result;

static void call_libraries(void)
{
    for (size_t length = 1; length < 1500; length += length / 2 + 1) {
        memset(texts[0], 'a', length);
        memmove(texts[1] + length % 7, texts[0], strlen(texts[0]));
        result += sin((double)length) + pow(1.01, (double)length);
        result += strcmp(texts[0], texts[1]) < 0;
    }
}

int main(int argc, char **argv)
{
    mark();
    if (argv[1][0] == 'l')
        call_libraries();
    work(argv[1]);
    _exit(0);
}
