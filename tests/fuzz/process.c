#include "process.h"

#include <errno.h>
#include <glob.h>
#include <iconv.h>
#include <omp.h>
#include <sanitizer/common_interface_defs.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>
#include <zlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker sets the names.
// NOLINTBEGIN(performance-no-int-to-ptr): a descriptor is held as a handle.

// Defines what the product calls in place of `name`, which can call __real_name in turn.
#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

typedef enum { MEMORY, DESCRIPTOR, DECODER, INFLATER } Kind;

typedef struct {
    Kind kind;
    void *handle;
} Resource;

static Resource held[1 << 20];
static size_t held_count;
// libFuzzer's own calls come here too, between runs and from its other thread.
static _Thread_local bool running;
static jmp_buf way_out;
static int exit_status;

void require(bool condition, const char *promise)
{
    if (condition)
        return;
    running = false;
    __sanitizer_report_error_summary(promise);
    abort();
}

static void *hold(Kind kind, void *handle)
{
    if (running && handle) {
        require(held_count < sizeof held / sizeof *held, "a small input takes few allocations");
        held[held_count++] = (Resource){kind, handle};
    }
    return handle;
}

static void forget(Kind kind, const void *handle)
{
    for (size_t i = running && handle ? held_count : 0; i-- > 0;)
        if (held[i].handle == handle && held[i].kind == kind) {
            memmove(held + i, held + i + 1, (--held_count - i) * sizeof *held);
            return;
        }
}

static int hold_descriptor(int descriptor)
{
    if (descriptor >= 0)
        hold(DESCRIPTOR, (void *)(intptr_t)descriptor);
    return descriptor;
}

static void end_run(int status)
{
    exit_status = status;
    if (running)
        longjmp(way_out, 1);
}

static bool is_out_of_bounds(const char *path)
{
    return running && (*path == '/' || strstr(path, "..") || strchr(path, '\\'));
}

WRAP(void, exit, (int status))
{
    end_run(status);
    __real_exit(status);
}

WRAP(void, _exit, (int status))
{
    end_run(status);
    __real__exit(status);
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return hold(MEMORY, __real_calloc(count, size));
}

WRAP(void *, aligned_alloc, (size_t alignment, size_t size))
{
    return hold(MEMORY, __real_aligned_alloc(alignment, size));
}

WRAP(void *, realloc, (void *block, size_t size))
{
    forget(MEMORY, block);
    return hold(MEMORY, __real_realloc(block, size));
}

WRAP(void, free, (void *block))
{
    forget(MEMORY, block);
    __real_free(block);
}

WRAP(int, vasprintf, (char **string, const char *format, va_list arguments))
{
    int length = __real_vasprintf(string, format, arguments);
    hold(MEMORY, length < 0 ? NULL : *string);
    return length;
}

WRAP(ssize_t, utf8proc_map, (const uint8_t *text, ssize_t size, uint8_t **mapped, int options))
{
    ssize_t length = __real_utf8proc_map(text, size, mapped, options);
    hold(MEMORY, *mapped);
    return length;
}

WRAP(int, open, (const char *path, int flags, mode_t mode))
{
    errno = EACCES;
    return is_out_of_bounds(path) ? -1 : hold_descriptor(__real_open(path, flags, mode));
}

WRAP(int, mkstemp, (char *pattern))
{
    return hold_descriptor(__real_mkstemp(pattern));
}

WRAP(int, close, (int descriptor))
{
    forget(DESCRIPTOR, (void *)(intptr_t)descriptor);
    return descriptor == STDOUT_FILENO ? 0 : __real_close(descriptor);
}

WRAP(int, glob, (const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found))
{
    return __real_glob(is_out_of_bounds(pattern) ? "" : pattern, flags, on_error, found);
}

WRAP(iconv_t, iconv_open, (const char *to, const char *from))
{
    iconv_t decoder = __real_iconv_open(to, from);
    return (intptr_t)decoder == -1 ? decoder : hold(DECODER, decoder);
}

WRAP(int, iconv_close, (iconv_t decoder))
{
    forget(DECODER, decoder);
    return __real_iconv_close(decoder);
}

WRAP(int, inflateInit2_, (z_stream * stream, int window, const char *version, int size))
{
    return __real_inflateInit2_(hold(INFLATER, stream), window, version, size);
}

WRAP(int, inflateEnd, (z_stream * stream))
{
    forget(INFLATER, stream);
    return __real_inflateEnd(stream);
}

WRAP(void, posix_spawnp, (void))
{
    end_run(NOT_OURS);
}

WRAP(void, popen, (void))
{
    end_run(NOT_OURS);
}

WRAP(void, pcre2_compile_8, (void))
{
    end_run(NOT_OURS);
}

// No jump may leave a parallel region, so the product is built without OpenMP, for one thread.

int omp_get_max_threads(void)
{
    return 1;
}

int omp_get_thread_num(void)
{
    return 0;
}

void omp_set_num_threads(int count)
{
    (void)count;
}

static void release_all(void)
{
    while (held_count > 0) {
        Resource last = held[--held_count];
        if (last.kind == MEMORY)
            __real_free(last.handle);
        else if (last.kind == DESCRIPTOR)
            __real_close((int)(intptr_t)last.handle);
        else if (last.kind == INFLATER)
            __real_inflateEnd(last.handle);
        else
            __real_iconv_close(last.handle);
    }
}

extern char __start_kindred_data[], __stop_kindred_data[];
extern char __start_kindred_bss[], __stop_kindred_bss[];

// Byte by byte and unchecked, since the sanitizer's guard zones lie between the globals.
__attribute__((no_sanitize("address"))) static void reset_globals(void)
{
    static char *initial;
    volatile char *data = __start_kindred_data, *zeros = __start_kindred_bss;
    size_t size = (size_t)(__stop_kindred_data - __start_kindred_data);
    if (!initial) {
        initial = malloc(size);
        for (size_t i = 0; i < size; i++)
            initial[i] = data[i];
    }
    for (size_t i = 0; i < size; i++)
        data[i] = initial[i];
    while (zeros < __stop_kindred_bss)
        *zeros++ = 0;
}

int run_as_process(Main *body, int argc, char **argv)
{
    reset_globals();
    running = true;
    if (setjmp(way_out) == 0)
        exit_status = body(argc, argv);
    running = false;
    release_all();
    return exit_status;
}

// NOLINTEND(performance-no-int-to-ptr)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
