/* Finds its library through $ORIGIN, unless the environment names another. */
#include <stdio.h>

int answer(void);

int main(void)
{
    printf("the library answers %d\n", answer());
}
