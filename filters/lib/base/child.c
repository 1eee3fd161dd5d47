#include "base/child.h"

#include "base/messages.h"

#include <errno.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIECE_BYTES = 1 << 16, STREAMS = 3 };

// The child's streams are files in memory: they cannot block as pipes do, or be left behind.
static int memory_file(Text content)
{
    int file = memfd_create(program_name, MFD_CLOEXEC);
    for (size_t done = 0; file >= 0;) {
        if (done == content.length)
            return file;
        ssize_t count = pwrite(file, content.bytes + done, content.length - done, (off_t)done);
        if (count <= 0)
            break;
        done += (size_t)count;
    }
    fail("cannot make a file in memory: %s", strerror(errno));
}

static Buffer read_back(int file)
{
    Buffer content = {0};
    for (ssize_t count = 1; count > 0; content.length += (size_t)count) {
        count = pread(file, buffer_room(&content, PIECE_BYTES), PIECE_BYTES, (off_t)content.length);
        if (count < 0)
            fail("cannot read a file in memory: %s", strerror(errno));
    }
    return content;
}

Child run_child(char *const *arguments, Text input)
{
    int streams[STREAMS] = {memory_file(input), memory_file((Text){0}), memory_file((Text){0})};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAMS; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    pid_t pid = 0;
    Child child = {.start_error =
                       posix_spawnp(&pid, arguments[0], &actions, NULL, arguments, environ)};
    posix_spawn_file_actions_destroy(&actions);

    int status = 0;
    child.succeeded = !child.start_error && waitpid(pid, &status, 0) == pid && WIFEXITED(status) &&
                      WEXITSTATUS(status) == 0;
    child.output = read_back(streams[STDOUT_FILENO]);
    child.errors = read_back(streams[STDERR_FILENO]);
    for (int i = 0; i < STREAMS; i++)
        close(streams[i]);
    return child;
}
