#include "plot/gnuplot.h"

#include "base/memory.h"
#include "base/output.h"
#include "base/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): POSIX has it in no header

// The real path of the program that this name runs. NULL if none.
static char *find_program(const char *name)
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

static char *script_path(const char *program, const char *name)
{
    char *folder = find_program(program);
    if (!folder)
        fail("cannot find the program's own folder; run it by its path, or put it on PATH");
    *strrchr(folder, '/') = '\0';
    char *path = format_string("%s/../plots/%s.gp", folder, name);
    if (access(path, R_OK) != 0)
        fail_at(path, 0, "the drawing script is missing; keep plots/ beside bin/");
    return path;
}

static Text contents_of(int file)
{
    off_t size = lseek(file, 0, SEEK_END);
    char *bytes = allocate((size_t)MAX(size, 0), 1);
    if (size < 0 || pread(file, bytes, (size_t)size, 0) != size)
        fail("cannot read a script or a figure: %s", strerror(errno));
    return (Text){bytes, (size_t)size};
}

void print_script(const char *program, const char *name)
{
    write_whole(NULL, contents_of(open(script_path(program, name), O_RDONLY | O_CLOEXEC)));
}

// Every byte is in octal, so that none can be a quote or a backquote.
static char *in_octal(const char *text)
{
    Buffer escaped = {0};
    for (; *text; text++)
        buffer_add(&escaped, text_of(format_string("\\%03o", (unsigned char)*text)));
    return escaped.bytes;
}

// After a failure, the last line is the reason. gnuplot overlooks a failure of the theme's sed.
static void report_messages(Text messages, bool has_drawn)
{
    Text rest = text_trim(messages), line = text_of("it gave no reason");
    while (rest.length && text_split(&rest, '\n', &line)) {
        line = text_trim(line);
        has_drawn &= !text_starts_with(line, "sed:");
        if (has_drawn && line.length)
            note("gnuplot: %.*s", (int)line.length, line.bytes);
    }
    if (!has_drawn)
        fail("gnuplot failed: %.*s", (int)line.length, line.bytes);
}

// Blanks take its place, as a PDF holds offsets.
static void remove_date(Text pdf)
{
    const char *key = "/CreationDate (D:";
    char *date = memmem(pdf.bytes, pdf.length, key, strlen(key));
    for (; date && date < pdf.bytes + pdf.length && *date != '\n'; date++)
        *date = ' ';
}

// Returns whether it succeeded.
static bool run_gnuplot(int commands, int output, int messages)
{
    // Unless it is named as a file, gnuplot reads its input byte by byte.
    char *arguments[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, commands, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    pid_t pid = 0;
    int status = posix_spawnp(&pid, arguments[0], &actions, NULL, arguments, environ);
    if (status)
        fail("cannot run gnuplot: %s; install gnuplot 5.4 or later", strerror(status));
    return waitpid(pid, &status, 0) == pid && status == 0;
}

void draw_table(const char *program, const char *kind, const char *table, const Canvas *canvas,
                const char *path)
{
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("GNUTERM");
    setenv("CAIRO_DEBUG_PDF", "1", 1); // or cairo, from 1.18 on, would compress the date
    // Files without names cannot block as pipes do, or be left behind.
    int commands = memory_file(), output = memory_file(), messages = memory_file();
    // gnuplot takes a data block as it is, and no row can end it: each starts with a part's name.
    if (dprintf(commands, "$table << END\n%sEND\ntheme = \"%s\"\ncall \"%s\" '$table' '.%s'\n",
                table, in_octal(script_path(program, "theme")),
                in_octal(script_path(program, kind)), file_ending(canvas)) < 0 ||
        lseek(commands, 0, SEEK_SET) != 0)
        fail("cannot write a temporary file: %s", strerror(errno));
    bool succeeded = run_gnuplot(commands, output, messages);
    Text drawing = contents_of(output);
    report_messages(contents_of(messages), succeeded && drawing.length > 0);
    if (canvas->format == PDF)
        remove_date(drawing);
    write_whole(path, drawing);
}
