#include "base/output.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { START_BYTES = 1 << 16, MOST_LINKS = 40, NOT_A_DESCRIPTOR = -1 };

struct Output {
    const char *name; // for messages
    int descriptor;
    char *target, *draft; // the file to replace and the one being written; NULL if written in place
    off_t start;          // the size of the file on standard output when we began, or -1
    _Atomic off_t written;
    atomic_bool is_open;
    Output *earlier;
};

// Every output so far. None is freed, since a signal handler may be walking the list.
static Output *_Atomic latest;

static _Noreturn void fail_writing(const char *name)
{
    fail_at(name, 0, "cannot write: %s", strerror(errno));
}

// The open descriptor that a path such as /dev/stdout or /dev/fd/63 stands for.
static int descriptor_named(const char *path)
{
    static const char *const streams[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int i = 0; i < (int)LENGTH(streams); i++)
        if (strcmp(path, streams[i]) == 0)
            return i;
    if (text_starts_with(text_of(path), "/dev/fd/") ||
        text_starts_with(text_of(path), "/proc/self/fd/"))
        return (int)strtol(strrchr(path, '/') + 1, NULL, 10);
    return NOT_A_DESCRIPTOR;
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// A new path for this name in the folder of `path`.
static char *beside(const char *path, const char *name)
{
    return format_string("%.*s%s", (int)(last_part(path) - path), path, name);
}

// A new path to where links lead. Unlike realpath(), it can lead to a file that is yet to be made.
static char *follow_links(const char *path)
{
    char *at = text_copy(text_of(path)), link[PATH_MAX];
    for (int step = 0; step < MOST_LINKS && descriptor_named(at) == NOT_A_DESCRIPTOR; step++) {
        ssize_t length = readlink(at, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = '\0';
        char *next = beside(link[0] == '/' ? "" : at, link);
        free(at);
        at = next;
    }
    return at;
}

static bool is_written_in_place(const char *target)
{
    struct stat status;
    return descriptor_named(target) != NOT_A_DESCRIPTOR ||
           (lstat(target, &status) == 0 && !S_ISREG(status.st_mode));
}

bool output_replaces(const char *output, const char *other)
{
    char *a = follow_links(output), *b = follow_links(other);
    char *folder_a = beside(a, "."), *folder_b = beside(b, ".");
    bool is_same_name = strcmp(last_part(a), last_part(b)) == 0 && is_same_file(folder_a, folder_b);
    bool replaces = !is_written_in_place(a) && (is_same_name || is_same_file(a, b));
    free(a);
    free(b);
    free(folder_a);
    free(folder_b);
    return replaces;
}

static bool starts_with_header(Text start, const char *header)
{
    size_t length = strlen(header);
    for (size_t i = 0; i < length; i++)
        if (i == start.length || start.bytes[i] != (header[i] == ' ' ? '\t' : header[i]))
            return false;
    return length < start.length && start.bytes[length] == '\n';
}

static void check_contents(const char *path, OutputKind kind)
{
    int file = open(path, O_RDWR | O_CLOEXEC); // renaming would not respect a read-only file
    if (file < 0 && errno == ENOENT)
        return;
    char bytes[START_BYTES];
    ssize_t length = file < 0 ? -1 : read(file, bytes, sizeof bytes);
    if (length < 0)
        fail_writing(path);
    close(file);
    Text start = {bytes, (size_t)length};
    if (length > 0 && !(kind.header ? starts_with_header(start, kind.header) : kind.is_own(start)))
        fail_at(path, 0,
                "this file is not an earlier result of the same kind, so it is not replaced; "
                "give another name, or remove it");
}

void check_output(const char *path, OutputKind kind)
{
    char *target = follow_links(path), *folder = beside(target, ".");
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        fail_at(path, 0, "cannot write: this is a folder; name a file");
    if (!is_written_in_place(target)) {
        if (!*path || access(folder, W_OK | X_OK) != 0)
            fail_writing(path);
        check_contents(path, kind);
    }
    free(target);
    free(folder);
}

// The file is cut back only if all that it has gained is ours: it may be a log that others share.
static void take_back(const Output *output)
{
    int file = dup(output->descriptor);
    dup2(open("/dev/null", O_WRONLY), output->descriptor); // other threads may still be writing
    struct stat status;
    if (fstat(file, &status) == 0 && status.st_size <= output->start + output->written &&
        ftruncate(file, output->start) == 0)
        lseek(file, output->start, SEEK_SET);
    close(file);
}

// Calls only what a signal handler may.
static void abandon_outputs(void)
{
    for (Output *output = latest; output; output = output->earlier) {
        if (!atomic_exchange(&output->is_open, false))
            continue;
        if (output->draft)
            unlink(output->draft);
        else if (output->start >= 0)
            take_back(output);
    }
}

static void abandon_and_end(int signal_number)
{
    abandon_outputs();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void watch(Output *output)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
    output->is_open = true;
    output->earlier = latest;
    while (!atomic_compare_exchange_weak(&latest, &output->earlier, output))
        continue;
    if (output->earlier)
        return;
    before_failing = abandon_outputs;
    for (size_t i = 0; i < LENGTH(endings); i++) {
        struct sigaction action;
        sigaction(endings[i], NULL, &action);
        if (action.sa_handler == SIG_DFL) // what nohup ignores stays ignored
            sigaction(endings[i], &(struct sigaction){.sa_handler = abandon_and_end}, NULL);
    }
}

// The size of a file that the descriptor adds to; -1 for anything else.
static off_t size_before_adding(int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    bool adds = (fcntl(descriptor, F_GETFL) & O_APPEND) != 0 ||
                lseek(descriptor, 0, SEEK_CUR) == status.st_size;
    return adds ? status.st_size : -1;
}

static int open_draft(Output *output)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now); // machines that share a folder may share a process id
    char *name = format_string(".kin-%jd-%ld.part", (intmax_t)getpid(), now.tv_nsec);
    output->draft = beside(output->target, name);
    free(name);
    watch(output);

    struct stat earlier;
    bool exists = stat(output->target, &earlier) == 0;
    mode_t mode = exists ? earlier.st_mode & 0777 : 0666;
    int file = open(output->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file >= 0 && exists)
        fchmod(file, mode); // whatever the umask took away
    return file;
}

Output *output_open(const char *path)
{
    Output *output = allocate(1, sizeof *output);
    output->name = path ? path : "stdout";
    output->target = path ? follow_links(path) : NULL;
    output->start = -1;
    if (!path) {
        output->descriptor = STDOUT_FILENO;
        output->start = size_before_adding(STDOUT_FILENO);
        watch(output);
    } else if (is_written_in_place(output->target)) {
        // Opening a descriptor's file anew would write over what went through the descriptor.
        int named = descriptor_named(output->target);
        output->descriptor = named == NOT_A_DESCRIPTOR ? open(path, O_WRONLY | O_CLOEXEC)
                                                       : fcntl(named, F_DUPFD_CLOEXEC, 3);
        watch(output);
    } else {
        output->descriptor = open_draft(output);
    }
    if (output->descriptor < 0)
        fail_writing(output->name);
    widen_pipe(output->descriptor);
    return output;
}

void output_write(Output *output, Text bytes)
{
    while (bytes.length > 0) {
        // Counted first, so that the count is never short when a signal comes.
        output->written += (off_t)bytes.length;
        ssize_t count = write(output->descriptor, bytes.bytes, bytes.length);
        size_t done = count < 0 ? 0 : (size_t)count;
        bytes = (Text){bytes.bytes + done, bytes.length - done};
        output->written -= (off_t)bytes.length;
        if (count < 0 && errno == EPIPE) { // seen only where SIGPIPE is ignored
            abandon_outputs();
            _exit(128 + SIGPIPE);
        }
        if (count < 0 && errno != EINTR)
            fail_writing(output->name);
    }
}

void output_close(Output *output)
{
    if (output->target && close(output->descriptor) != 0)
        fail_writing(output->name);
    if (output->draft && rename(output->draft, output->target) != 0)
        fail_writing(output->name);
    output->is_open = false;
}

void output_close_for_good(Output *output)
{
    output_close(output);
    if (!output->target && close(STDOUT_FILENO) != 0)
        fail_writing(output->name);
}

void write_whole(const char *path, Text bytes)
{
    Output *output = output_open(path);
    output_write(output, bytes);
    output_close(output);
}

void widen_pipe(int descriptor)
{
#ifdef F_SETPIPE_SZ
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20); // fails harmlessly on anything but a pipe
#else
    (void)descriptor;
#endif
}
