#include "report/attachments.h"

#include "base/files.h"
#include "base/memory.h"
#include "base/names.h"
#include "base/sort.h"
#include "report/html.h"
#include "report/packing.h"

#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// One figure may take this much, which leaves room for the others.
enum { MOST_FIGURE_BYTES = 3 << 20, SVG_HEAD_BYTES = 4096, LONGEST_HEADER = 1000 };

static size_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
}

static const char *ending_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : path + strlen(path);
}

// The same figure in another format: a new string, or NULL if there is none.
static char *sibling(const char *path, const char *ending)
{
    char *other = format_string("%.*s%s", (int)(ending_of(path) - path), path, ending);
    if (access(other, F_OK) == 0)
        return other;
    free(other);
    return NULL;
}

// What follows `opening`, up to the next tag; nothing if it is not there.
static Text element_text(const char *svg, const char *opening)
{
    const char *start = strstr(svg, opening);
    start = start ? start + strlen(opening) : "";
    return (Text){start, strcspn(start, "<")};
}

// An SVG's own title and description, else the caption. Its entities mean the same in HTML.
static void add_alternative(Buffer *html, const char *svg, const char *path, const Line *line)
{
    Text title = element_text(svg, "<title>"), description = element_text(svg, "<desc>");
    if (title.length == 0 || text_is(title, "Gnuplot")) {
        if (*line->text)
            add_text(html, text_of(line->text));
        else
            add_wrapped(html, "Figure: ", file_stem(path), "");
        return;
    }
    if (text_starts_with(description, "Produced by"))
        description.length = 0;
    char *words =
        format_string("%.*s%s%.*s", (int)title.length, title.bytes, description.length ? ". " : "",
                      (int)description.length, description.bytes);
    for (Text rest = text_of(words), piece; text_split(&rest, '"', &piece);) {
        buffer_add(html, piece);
        add_html(html, rest.bytes ? "&quot;" : "");
    }
    free(words);
}

// The style sheet takes from the width how many figures fit side by side.
static void add_image(Buffer *html, const char *path, const Line *line)
{
    Buffer bytes = read_whole(path);
    bool is_svg = strcmp(ending_of(path), "svg") == 0;
    char *head = text_copy((Text){bytes.bytes, is_svg ? MIN(bytes.length, SVG_HEAD_BYTES) : 0});
    unsigned long width = strtoul(element_text(head, " width=\"").bytes, NULL, 10);
    add_format(html, "<figure class=\"image card\" style=\"--width:%lupx\"><div><img alt=\"",
               width);
    add_alternative(html, head, path, line);
    add_format(html, "\" src=\"data:image/%s;base64,", is_svg ? "svg+xml" : "png");
    add_base64(html, buffer_text(&bytes));
    add_html(html, "\"></div>\n");
    free(head);
    free(bytes.bytes);
}

static void add_figure(Buffer *html, const char *path, const Line *line, size_t *room)
{
    size_t size = file_size(path) / 3 * 4;
    bool fits = size <= MIN(*room, MOST_FIGURE_BYTES);
    *room -= fits ? size : 0;
    if (fits)
        add_image(html, path, line);
    else
        add_html(html, "<figure class=\"card\"><p>This figure is too large for the page, "
                       "and is only in the folder beside it.</p>\n");
    add_format(html, "<figcaption><span>%s</span>", line->html);
    static const char *const endings[] = {"svg", "png", "pdf"};
    for (size_t i = 0; i < LENGTH(endings); i++) {
        char *other = sibling(path, endings[i]);
        if (other) {
            add_html(html, " ");
            add_file_link(html, other, endings[i]);
        }
        free(other);
    }
    add_html(html, "</figcaption></figure>\n");
}

void add_figures(Buffer *html, const Line *line, size_t *room)
{
    glob_t found = {0};
    glob(line->file, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        // Where a pattern finds a PNG, its SVG is the one to show.
        char *svg = strchr(line->file, '*') ? sibling(found.gl_pathv[i], "svg") : NULL;
        if (!svg || strcmp(svg, found.gl_pathv[i]) == 0)
            add_figure(html, found.gl_pathv[i], line, room);
        free(svg);
    }
    globfree(&found);
}

typedef struct {
    const char *path, *about;
    size_t size;
    Buffer packed; // empty if it does not fit
} Download;

static void pack_download(Download *download)
{
    Buffer bytes = read_whole(download->path);
    add_packed(&download->packed, download->path, buffer_text(&bytes));
    free(bytes.bytes);
}

// The smallest first. Tables pack to about half, so those past that are not even read.
static void pack_downloads(Download *downloads, size_t count, size_t *room)
{
    double *sizes = allocate(count, sizeof *sizes);
    for (size_t i = 0; i < count; i++)
        sizes[i] = (double)downloads[i].size;
    uint32_t *order = sorted_order(sizes, count, 1);
    size_t tried = 0;
    for (size_t sum = 0; tried < count && (sum += downloads[order[tried]].size) / 2 <= *room;)
        tried++;
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < tried; i++)
        pack_download(&downloads[order[tried - 1 - i]]);
    for (size_t i = 0; i < tried; i++) {
        Buffer *packed = &downloads[order[i]].packed;
        packed->length = packed->length <= *room ? packed->length : 0;
        *room -= packed->length;
    }
    free(order);
    free(sizes);
}

static void add_download(Buffer *html, const Download *download)
{
    add_html(html, "<li>");
    add_file_link(html, download->path, download->path);
    double kilobytes = (double)download->size / 1000;
    if (kilobytes < 1000)
        add_format(html, " <small>%.0f kB", MAX(kilobytes, 1));
    else
        add_format(html, " <small>%.1f MB", kilobytes / 1000);
    add_format(html, "%s</small> <span>%s</span>\n",
               download->packed.length ? "" : ", only beside the page", download->about);
    buffer_add(html, buffer_text(&download->packed));
    add_html(html, "</li>\n");
}

static bool is_only_a_header(const char *path, size_t size)
{
    bool may_be = size < LONGEST_HEADER && strcmp(ending_of(path), "tsv") == 0;
    Buffer bytes = may_be ? read_whole(path) : (Buffer){0};
    bool is_one_line = may_be && !text_has(text_trim(buffer_text(&bytes)), '\n');
    free(bytes.bytes);
    return is_one_line;
}

void add_downloads(Buffer *html, const Line *line, size_t *room)
{
    Names *paths = names_new();
    glob_t found = {0};
    Download *downloads = NULL;
    size_t count = 0, capacity = 0;
    for (size_t next = 0; line->kind == LINE_FILES; line++) {
        glob(line->file, next > 0 ? GLOB_APPEND : 0, NULL, &found);
        downloads = grow(downloads, &capacity, found.gl_pathc, sizeof *downloads);
        for (; next < found.gl_pathc; next++) {
            const char *path = found.gl_pathv[next];
            size_t size = file_size(path);
            if (size > 0 && !is_only_a_header(path, size) &&
                names_add(paths, text_of(path)) == count)
                downloads[count++] = (Download){path, line->html, .size = size};
        }
    }
    pack_downloads(downloads, count, room);
    add_html(html, count ? "<ul class=\"files\">\n" : "");
    for (size_t i = 0; i < count; i++) {
        add_download(html, &downloads[i]);
        free(downloads[i].packed.bytes);
    }
    add_html(html, count ? "</ul>\n" : "");
    free(downloads);
    names_free(paths);
    globfree(&found);
}
