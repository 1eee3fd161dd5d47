// Runs code that was written to be a process of its own, many times in one process.
//
// Kindred's programs end at their first error and leave the freeing to the system. The linker sends
// their calls to exit, allocate and open here (fuzz.mk), so the product needs no hook for fuzzing.
#pragma once

#include <stdbool.h>

// The status of a run that wanted to start another program or use PCRE2, which are not ours to
// fuzz.
enum { NOT_OURS = -1 };

typedef int Main(int argc, char **argv);

// Returns the exit status. Afterwards all that the run held is released, and every global is as it
// was before. The run can open only what is in or below the current folder.
int run_as_process(Main *body, int argc, char **argv);

// Stops the fuzzer, which keeps the input.
void require(bool condition, const char *promise);
