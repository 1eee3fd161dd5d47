#include "base/messages.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const char *program_name = "kindred";
bool quiet;
void (*_Atomic before_failing)(void);

static bool progress_shown;

void progress_clear(void)
{
    flockfile(stderr);
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = false;
    funlockfile(stderr);
}

void progress(const char *activity, size_t done, size_t total)
{
    static double next_update;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;

    flockfile(stderr);
    if (next_update == 0)
        next_update = now + 1;
    if (now >= next_update && !quiet && isatty(STDERR_FILENO)) {
        if (total)
            fprintf(stderr, "\r\033[K%s: %s, %zu%%", program_name, activity, 100 * done / total);
        else
            fprintf(stderr, "\r\033[K%s: %s, %zu", program_name, activity, done);
        progress_shown = true;
        next_update = now + 0.2;
    }
    funlockfile(stderr);
}

// One write for each message, so that the stages of a pipeline do not mix their lines.
__attribute__((format(printf, 3, 0))) static void say(const char *file, size_t line,
                                                      const char *format, va_list arguments)
{
    char message[4096] = "";
    if (file && line)
        snprintf(message, sizeof message, "%s:%zu: ", file, line);
    else if (file)
        snprintf(message, sizeof message, "%s: ", file);
    size_t used = strlen(message);
    vsnprintf(message + used, sizeof message - used, format, arguments);
    // Messages quote the input, which must not steer the terminal.
    for (char *at = message; *at; at++)
        if ((unsigned char)*at < ' ' && *at != '\n')
            *at = ' ';
    progress_clear();
    fprintf(stderr, "%s: %s\n", program_name, message);
}

#define SAY(file, line, format)                                                                    \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        say(file, line, format, arguments);                                                        \
        va_end(arguments);                                                                         \
    } while (0)

// A failing thread keeps stderr locked, so that the first error is the only one.
static void begin_failing(void)
{
    flockfile(stderr);
    if (before_failing)
        before_failing();
}

void fail_at(const char *file, size_t line, const char *format, ...)
{
    begin_failing();
    SAY(file, line, format);
    _exit(1);
}

void fail_usage(const char *format, ...)
{
    begin_failing();
    SAY(NULL, 0, format);
    fprintf(stderr, "Try '%s --help'.\n", program_name);
    _exit(2);
}

void note_at(const char *file, size_t line, const char *format, ...)
{
    if (!quiet)
        SAY(file, line, format);
}
