/* A kernel for a shared library. */

volatile double library_value = 0.5, library_result;

void in_library(long rounds);

void in_library(long rounds)
{
    double value = library_value;
    const double factor = library_value;
    for (long round = 0; round < rounds; round++)
        value = value * factor + factor; /* library: 2 */
    library_result = value;
}
