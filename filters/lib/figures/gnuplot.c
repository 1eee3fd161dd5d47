#include "figures/gnuplot.h"

#include "base/child.h"
#include "figures/escape.h"
#include "figures/page.h"
#include "tsv/writer.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const format_names[] = {"text", "svg", "png", "pdf"};

static double terminal_width(void)
{
    struct winsize size = {0};
    int columns = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    return MAX(MIN(columns, 120), 40) * CELL_WIDTH;
}

Figure *figure_for(const char *path)
{
    if (!path) {
        Figure *figure = figure_new(FORMAT_TERMINAL);
        figure->terminal_width = terminal_width();
        figure->is_on_screen = isatty(STDOUT_FILENO);
        return figure;
    }
    const char *ending = strrchr(path, '.');
    for (Format format = FORMAT_SVG; ending && format <= FORMAT_PDF; format++)
        if (strcasecmp(ending + 1, format_names[format]) == 0)
            return figure_new(format);
    fail_usage("%s names no format; end it with .svg, .png or .pdf", path);
}

// plots/ stands beside the folder that holds the program.
static const char *plots_folder(Figure *figure)
{
    char *program = realpath("/proc/self/exe", NULL);
    if (!program)
        fail("cannot find the program's own folder: %s", strerror(errno));
    *strrchr(program, '/') = '\0';
    const char *folder = figure_string(figure, "%s/../plots", program);
    free(program);
    if (access(figure_string(figure, "%s/theme.gp", folder), R_OK) != 0)
        fail_at(folder, 0, "the drawing scripts are missing; keep plots/ beside bin/");
    return folder;
}

static Buffer script_for(Figure *figure, const char *kind)
{
    const char *no_colour = getenv("NO_COLOR");
    set_number(figure, "use_colour", figure->is_on_screen && !(no_colour && *no_colour));

    set_text(figure, "format", format_names[figure->format]);
    set_number(figure, "title_size", TITLE_FONT);
    set_number(figure, "body_size", BODY_FONT);
    set_number(figure, "small_size", SMALL_FONT);
    set_number(figure, "tiny_size", TINY_FONT);

    Buffer script = {0};
    buffer_add(&script, text_of("plots = \""));
    add_escaped_bytes(&script, text_of(plots_folder(figure)));
    buffer_add(&script, text_of("\"\n"));
    buffer_add(&script, buffer_text(&figure->variables));
    for (const Block *block = figure->blocks; block < figure->blocks + figure->block_count;
         block++) {
        buffer_add(&script, text_of(figure_string(figure, "$%s << END\n", block->name)));
        buffer_add(&script, buffer_text(&block->rows));
        buffer_add(&script, text_of("END\n"));
    }
    buffer_add(
        &script,
        text_of(figure_string(
            figure, "load plots.'/theme.gp'\nload plots.'/%s.gp'\nunset multiplot\n", kind)));
    return script;
}

static Text last_line(Text text)
{
    Text rest = text_trim(text), line = text_of("it gave no reason");
    while (rest.length && text_split(&rest, '\n', &line))
        line = text_trim(line);
    return line;
}

static Buffer run_gnuplot(Text script)
{
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("GNUTERM");
    // Given a file by name, it stops at the first error.
    Child child =
        run_child((char *[]){"gnuplot", "--default-settings", "/dev/stdin", NULL}, script);
    if (child.start_error)
        fail("cannot run gnuplot: %s; install gnuplot 5.4 or later", strerror(child.start_error));
    if (!child.succeeded || child.output.length == 0) {
        Text reason = last_line(buffer_text(&child.errors));
        fail("gnuplot failed: %.*s", (int)reason.length, reason.bytes);
    }
    free(child.errors.bytes);
    return child.output;
}

// Without the form feed that gnuplot starts with, and the blanks that fill each line and the page.
static void print_text(Text drawing)
{
    Writer *out = writer_open(NULL);
    Text line;
    if (text_starts_with(drawing, "\f"))
        drawing = (Text){drawing.bytes + 1, drawing.length - 1};
    while (text_trim(drawing).length && text_split(&drawing, '\n', &line)) {
        while (line.length && line.bytes[line.length - 1] == ' ')
            line.length--;
        write_bytes(out, line);
        write_bytes(out, text_of("\n"));
    }
    writer_close(out);
}

static void save(Text drawing, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        fail_at(path, 0, "cannot write: %s", strerror(errno));
    bool written = fwrite(drawing.bytes, 1, drawing.length, file) == drawing.length;
    if (fclose(file) == 0 && written)
        return;
    int error = errno;
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISREG(status.st_mode))
        unlink(path);
    fail_at(path, 0, "cannot write: %s", strerror(error));
}

void draw_figure(Figure *figure, const char *kind, const char *path)
{
    lay_out_page(figure);
    Buffer script = script_for(figure, kind);
    Buffer drawing = run_gnuplot(buffer_text(&script));
    if (path)
        save(buffer_text(&drawing), path);
    else
        print_text(buffer_text(&drawing));
    free(drawing.bytes);
    free(script.bytes);
}
