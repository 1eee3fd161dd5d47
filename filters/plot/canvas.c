#include "plot/canvas.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "plot/lettering.h"
#include "tsv/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { PIXELS_PER_INCH = 96, POINTS_PER_INCH = 72 };
enum { LEAST_SIDE = 150, MOST_SIDE = 5000, LEAST_POINTS = 4, MOST_POINTS = 40 };

static const char *const file_endings[] = {"svg", "png", "pdf", "txt", "ans"};

const char *file_ending(const Canvas *canvas)
{
    return file_endings[canvas->format];
}

static Canvas terminal_canvas(void)
{
    struct winsize size = {0};
    int columns = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    const char *no_colour = getenv("NO_COLOR");
    bool is_screen = isatty(STDOUT_FILENO);
    return (Canvas){.format = is_screen && !(no_colour && *no_colour) ? COLOURED_TEXT : PLAIN_TEXT,
                    .width = MAX(MIN(columns, 120), 40) * CELL_WIDTH,
                    .lines_wrap = is_screen};
}

Canvas canvas_for(const char *path)
{
    if (!path)
        return terminal_canvas();
    const char *ending = strrchr(path, '.');
    for (Canvas canvas = {.format = SVG}; ending && canvas.format <= PDF; canvas.format++)
        if (strcasecmp(ending + 1, file_ending(&canvas)) == 0)
            return canvas;
    fail_usage("%s names no format; end it with .svg, .png or .pdf", path);
}

void set_canvas_size(Canvas *canvas, const char *size)
{
    static const char *const units[] = {"", "px", "pt", "mm", "cm", "in"};
    static const double per_inch[] = {
        PIXELS_PER_INCH, PIXELS_PER_INCH, POINTS_PER_INCH, 25.4, 2.54, 1};
    const char *digits = "0123456789.", *cross = size + strspn(size, digits);
    const char *end = *cross == 'x' ? cross + 1 + strspn(cross + 1, digits) : "?";
    size_t unit = 0;
    while (unit < LENGTH(units) && strcmp(end, units[unit]) != 0)
        unit++;
    double width = 0, height = 0;
    if (unit == LENGTH(units) || !parse_number(text_between(size, cross), '.', &width) ||
        !parse_number(text_between(cross + 1, end), '.', &height))
        fail_usage("--size is a width and a height, as in 800x600, 85x60mm or 3.5x3in");
    canvas->width = round(width * (PIXELS_PER_INCH / per_inch[unit]));
    canvas->height = round(height * (PIXELS_PER_INCH / per_inch[unit]));
    if (fmin(canvas->width, canvas->height) < LEAST_SIDE ||
        fmax(canvas->width, canvas->height) > MOST_SIDE)
        fail_usage("each side of --size must be from %d to %d pixels, at %d to the inch",
                   LEAST_SIDE, MOST_SIDE, PIXELS_PER_INCH);
}

void set_canvas_font(Canvas *canvas, const char *font)
{
    Text name = {font, strcspn(font, ",")};
    // gnuplot copies the name into an SVG's markup as it is.
    bool is_valid = is_utf8(name);
    for (const char *at = font; at < font + name.length; at++)
        is_valid &= (signed char)*at < 0 || isalnum((unsigned char)*at) || strchr(" -_.+", *at);
    double points = (double)EM * POINTS_PER_INCH / PIXELS_PER_INCH;
    if (font[name.length] == ',')
        is_valid &= parse_number(text_trim(text_of(font + name.length + 1)), '.', &points) &&
                    points >= LEAST_POINTS && points <= MOST_POINTS;
    if (!is_valid)
        fail_usage("--font is a family, a size of %d to %d points, or both, as in 'Times,8' or ,8",
                   LEAST_POINTS, MOST_POINTS);
    canvas->font = name.length ? text_copy(name) : NULL;
    canvas->em = points * PIXELS_PER_INCH / POINTS_PER_INCH;
}

bool is_figure(Text start)
{
    // cairo signs no PNG, but gives each a background colour, which cameras and screenshots do not.
    if (text_starts_with(start, "\x89PNG"))
        return text_holds((Text){start.bytes, MIN(start.length, 48)}, "bKGD");
    if (text_starts_with(start, "%PDF-"))
        return text_holds((Text){start.bytes, MIN(start.length, 16)}, "\n%\xb5\xed\xae\xfb");
    return text_starts_with(start, "<?xml") && text_holds(start, "id=\"gnuplot_canvas\"");
}
