#include "plot/gnuplot.h"

#include "base/output.h"
#include "plot/canvas.h"
#include "plot/child.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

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

void print_script(const char *program, const char *name)
{
    Buffer script = read_back(open(script_path(program, name), O_RDONLY | O_CLOEXEC));
    write_whole(NULL, buffer_text(&script));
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
static void remove_date(Buffer *pdf)
{
    const char *key = "/CreationDate (D:";
    char *date = memmem(pdf->bytes, pdf->length, key, strlen(key));
    for (; date && date < pdf->bytes + pdf->length && *date != '\n'; date++)
        *date = ' ';
}

void draw_table(const char *program, const char *kind, const char *table, const Canvas *canvas,
                const char *path)
{
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("GNUTERM");
    setenv("CAIRO_DEBUG_PDF", "1", 1); // or cairo, from 1.18 on, would compress the date
    // gnuplot takes a data block as it is, and no row can end it: each starts with a part's name.
    char *commands =
        format_string("$table << END\n%sEND\ntheme = \"%s\"\ncall \"%s\" '$table' '.%s'\n", table,
                      in_octal(script_path(program, "theme")), in_octal(script_path(program, kind)),
                      file_ending(canvas));
    // Unless it is named as a file, gnuplot reads its input byte by byte.
    Child gnuplot = run_child((char *[]){"gnuplot", "--default-settings", "/dev/stdin", NULL},
                              text_of(commands));
    if (gnuplot.start_error)
        fail("cannot run gnuplot: %s; install gnuplot 5.4 or later", strerror(gnuplot.start_error));
    report_messages(buffer_text(&gnuplot.errors), gnuplot.succeeded && gnuplot.output.length > 0);
    if (canvas->format == PDF)
        remove_date(&gnuplot.output);
    write_whole(path, buffer_text(&gnuplot.output));
}
