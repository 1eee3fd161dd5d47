#include "import/json.h"

#include "base/memory.h"
#include "base/threads.h"
#include "base/unicode.h"
#include "tables/source.h"
#include "tables/table.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 20, STREAMS = 3 };

// jq's standard streams are files in memory, so neither side ever waits for the other.
static int memory_file(Text content)
{
    int file = memfd_create("jq", MFD_CLOEXEC);
    for (size_t done = 0; file >= 0;) {
        if (done == content.length)
            return file;
        ssize_t count = pwrite(file, content.bytes + done, content.length - done, (off_t)done);
        if (count <= 0)
            break;
        done += (size_t)count;
    }
    fail("cannot hand the input to jq: %s", strerror(errno));
}

static Buffer read_back(int file)
{
    Buffer content = {0};
    for (ssize_t count = 1; count > 0; content.length += (size_t)count) {
        count = pread(file, buffer_room(&content, BLOCK_BYTES), BLOCK_BYTES, (off_t)content.length);
        if (count < 0)
            fail("cannot read jq's output: %s", strerror(errno));
    }
    return content;
}

static int checked_input(const char *path)
{
    Source *source = source_open(path, reading.encoding);
    Buffer text = {0};
    for (size_t count = BLOCK_BYTES; count == BLOCK_BYTES; text.length += count)
        count = source_read(source, buffer_room(&text, BLOCK_BYTES), BLOCK_BYTES);
    source_close(source);
    if (!is_utf8(buffer_text(&text))) // jq would put U+FFFD in silently
        fail_at(source_name(path), 0, "this is not UTF-8 text; name its --encoding");
    int file = memory_file(buffer_text(&text));
    free(text.bytes);
    return file;
}

static bool run_jq(char *program, const int streams[STREAMS])
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAMS; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    pid_t child = 0;
    char *arguments[] = {"jq", "--null-input", "--raw-output", program, NULL};
    int error = posix_spawnp(&child, "jq", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        fail("cannot run jq, which reads JSON: %s; install it", strerror(error));
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static Buffer rows_of(const char *path, char *program)
{
    int streams[STREAMS] = {checked_input(path), memory_file((Text){0}), memory_file((Text){0})};
    if (!run_jq(program, streams)) {
        Buffer said = read_back(streams[STDERR_FILENO]);
        Text rest = buffer_text(&said), reason = text_of("jq was stopped");
        text_split(&rest, '\n', &reason);
        const char *after_place = memmem(reason.bytes, reason.length, "): ", 3);
        if (after_place)
            reason = text_between(after_place + 3, reason.bytes + reason.length);
        fail_at(source_name(path), 0, "%.*s; is this JSON, whole, and of this format?",
                (int)MIN(reason.length, 200), reason.bytes);
    }
    Buffer rows = read_back(streams[STDOUT_FILENO]);
    for (int i = 0; i < STREAMS; i++)
        close(streams[i]);
    return rows;
}

void visit_json(Files files, const char *filter, JsonVisitor *visit, void *context)
{
    char *program = format_string("inputs | (%s) | @tsv", filter);
    Turns turns = TURNS_START;
#pragma omp parallel for schedule(monotonic : dynamic)
    for (size_t i = 0; i < files.count; i++) {
        Buffer rows = rows_of(files.paths[i], program);
        turn_await(&turns, i);
        visit(context, source_name(files.paths[i]), buffer_text(&rows));
        progress("reading files", i + 1, files.count);
        turn_pass(&turns);
        free(rows.bytes);
    }
    progress_clear();
    free(program);
}

Text next_json_cell(Text *row, Buffer *cell)
{
    Text escaped = text_of("");
    text_split(row, '\t', &escaped);
    cell->length = 0;
    char *out = buffer_room(cell, escaped.length + 1);
    for (size_t i = 0; i < escaped.length; i++) {
        char c = escaped.bytes[i];
        if (c == '\\' && ++i < escaped.length && escaped.bytes[i] != '\\')
            c = ' '; // for a tab or a line break
        out[cell->length++] = c;
    }
    return text_trim(buffer_text(cell));
}
