#include "plot/gnuplot.h"

#include "base/memory.h"
#include "base/output.h"
#include "base/scratch.h"
#include "plot/canvas.h"
#include "plot/child.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// A new string.
static char *script_path(const char *program, const char *name)
{
    char *folder = find_program(program);
    if (!folder)
        fail("cannot find the program's own folder; run it by its path, or put it on PATH");
    *strrchr(folder, '/') = '\0';
    char *path = format_string("%s/../plots/%s.gp", folder, name);
    free(folder);
    if (access(path, R_OK) != 0)
        fail_at(path, 0, "the drawing script is missing; keep plots/ beside bin/");
    return path;
}

// These two return false with errno set, so that the caller can clear up before it fails.

static bool load(const char *path, Buffer *content)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    while (!feof(file) && !ferror(file))
        content->length += fread(buffer_room(content, BUFSIZ), 1, BUFSIZ, file);
    bool is_whole = !ferror(file);
    return fclose(file) == 0 && is_whole;
}

static bool store(const char *path, Text content)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool is_whole = fwrite(content.bytes, 1, content.length, file) == content.length;
    return fclose(file) == 0 && is_whole;
}

void print_script(const char *program, const char *name)
{
    char *path = script_path(program, name);
    Buffer script = {0};
    if (!load(path, &script))
        fail_at(path, 0, "cannot read: %s", strerror(errno));
    write_whole(NULL, buffer_text(&script));
    free(script.bytes);
    free(path);
}

// A new string: a command that tells the script where the theme is, which saves it a search.
static char *name_theme(const char *program)
{
    char *path = script_path(program, "theme");
    Buffer command = {0};
    buffer_add(&command, text_of("theme = \""));
    // Every byte is in octal, so that none can be a quote or a backquote.
    for (const char *at = path; *at; at++) {
        char escaped[8];
        snprintf(escaped, sizeof escaped, "\\%03o", (unsigned char)*at);
        buffer_add(&command, text_of(escaped));
    }
    buffer_add(&command, text_of("\""));
    free(path);
    return command.bytes;
}

// gnuplot opens the table several times, and a PDF by its name, so both must be real files.
static struct {
    char *folder, *table, *figure;
} scratch;

static void remove_scratch(void)
{
    unlink(scratch.table);
    unlink(scratch.figure);
    rmdir(scratch.folder);
}

static void remove_scratch_and_stop(int number)
{
    remove_scratch();
    signal(number, SIG_DFL);
    raise(number);
}

static void make_scratch(Text table, const char *ending)
{
    scratch.folder = format_string("%s/kindred-XXXXXX", scratch_folder());
    if (!mkdtemp(scratch.folder))
        fail_at(scratch_folder(), 0, "cannot make a temporary folder: %s; set TMPDIR",
                strerror(errno));
    scratch.table = format_string("%s/table.tsv", scratch.folder);
    scratch.figure = format_string("%s/figure.%s", scratch.folder, ending);
    const int stops[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < LENGTH(stops); i++)
        if (signal(stops[i], remove_scratch_and_stop) == SIG_IGN)
            signal(stops[i], SIG_IGN);
    if (!store(scratch.table, table)) {
        int error = errno;
        remove_scratch();
        fail_at(scratch.table, 0, "cannot write: %s; set TMPDIR", strerror(error));
    }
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

void draw_table(const char *program, const char *kind, Text table, const Canvas *canvas,
                const char *path)
{
    char *script = script_path(program, kind), *theme = name_theme(program);
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("GNUTERM");
    // Otherwise cairo, from 1.18 on, compresses a PDF's date, and the theme cannot take it out.
    setenv("CAIRO_DEBUG_PDF", "1", 1);
    make_scratch(table, file_ending(canvas));
    Child gnuplot = run_child((char *[]){"gnuplot", "--default-settings", "-e", theme, "-c", script,
                                         scratch.table, scratch.figure, NULL},
                              text_of(""));
    Buffer figure = {0};
    bool has_drawn = gnuplot.succeeded && load(scratch.figure, &figure) && figure.length > 0;
    remove_scratch();
    if (gnuplot.start_error)
        fail("cannot run gnuplot: %s; install gnuplot 5.4 or later", strerror(gnuplot.start_error));
    report_messages(buffer_text(&gnuplot.errors), has_drawn);
    write_whole(path, buffer_text(&figure));
    free(figure.bytes);
    free(gnuplot.output.bytes);
    free(gnuplot.errors.bytes);
    free(theme);
    free(script);
}
