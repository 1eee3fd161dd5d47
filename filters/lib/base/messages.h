// All that a program says on stderr. Failing is safe from any thread and flushes no output.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

extern const char *program_name;
extern bool quiet;
// If set, is called before the message of any failure.
extern void (*_Atomic before_failing)(void);

// Messages read "what is wrong; what to do", after "FILE:LINE: ", or after "FILE: " where the line
// is 0. Exit status 1.
PRINTF_LIKE(3) _Noreturn void fail_at(const char *file, size_t line, const char *format, ...);
#define fail(...) fail_at(NULL, 0, __VA_ARGS__)
// Exit status 2.
PRINTF_LIKE(1) _Noreturn void fail_usage(const char *format, ...);

// What was read, assumed or left out. Silenced by -q.
PRINTF_LIKE(3) void note_at(const char *file, size_t line, const char *format, ...);
#define note(...) note_at(NULL, 0, __VA_ARGS__)

// Shows only on a terminal, and only once a run is slow. A total of 0 means unknown.
void progress(const char *activity, size_t done, size_t total);
void progress_clear(void);

// "s" unless the count is 1.
static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
