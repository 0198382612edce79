/* A library that is built twice, with two answers at one offset. */
int answer(void)
{
    return ANSWER;
}
