#include "plot/child.h"

#include "base/messages.h"
#include "base/scratch.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIECE_BYTES = 1 << 16, STREAMS = 3 };

extern char **environ; // NOLINT(readability-redundant-declaration): POSIX has it in no header

// The child's streams are files without names: they cannot block as pipes do, or be left behind.
static int file_holding(Text content)
{
    int file = memory_file();
    for (size_t done = 0; done < content.length;) {
        ssize_t count = pwrite(file, content.bytes + done, content.length - done, (off_t)done);
        if (count <= 0)
            fail("cannot write a temporary file: %s", strerror(errno));
        done += (size_t)count;
    }
    return file;
}

Buffer read_back(int file)
{
    Buffer content = {0};
    for (ssize_t count = 1; count > 0; content.length += (size_t)count) {
        count = pread(file, buffer_room(&content, PIECE_BYTES), PIECE_BYTES, (off_t)content.length);
        if (count < 0)
            fail("cannot read a script or a figure: %s", strerror(errno));
    }
    close(file);
    return content;
}

Child run_child(char *const *arguments, Text input)
{
    int streams[STREAMS] = {file_holding(input), memory_file(), memory_file()};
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
    close(streams[STDIN_FILENO]);
    return child;
}

char *find_program(const char *name)
{
    if (strchr(name, '/'))
        return realpath(name, NULL);
    char *found = NULL;
    const char *folders = getenv("PATH");
    for (Text rest = text_of(folders ? folders : ""), folder;
         !found && text_split(&rest, ':', &folder);) {
        char *path = format_string("%.*s%s%s", (int)folder.length, folder.bytes,
                                   folder.length ? "/" : "", name);
        struct stat status;
        if (access(path, X_OK) == 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode))
            found = realpath(path, NULL);
        free(path);
    }
    return found;
}
