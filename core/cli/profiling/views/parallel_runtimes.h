/* The libraries whose own code mostly waits for other threads or ranks. */
#ifndef CLI_PROFILING_VIEWS_PARALLEL_RUNTIMES_H
#define CLI_PROFILING_VIEWS_PARALLEL_RUNTIMES_H

enum parallel_runtime { RUNTIME_OPENMP, RUNTIME_MPI, NO_PARALLEL_RUNTIME };

/* For an object's name, such as "libgomp.so.1". */
enum parallel_runtime parallel_runtime_of(const char *library);

#endif
