#include "report/blocks.h"

#include "base/memory.h"
#include "report/html.h"
#include "report/table_html.h"
#include "tsv/lines.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

// A new string: the text with the bound row's cells in place of {COLUMN}, and its number for {#}.
static char *filled_in(Text text, const Line *line, Binding binding)
{
    if (!binding.view)
        return text_copy(text);
    const Sheet *sheet = &binding.view->sheet;
    size_t row = binding.view->rows[binding.position];
    Buffer result = {0};
    for (Text piece; text_split(&text, '{', &piece);) {
        buffer_add(&result, piece);
        if (!text_split(&text, '}', &piece))
            break;
        char *cell = NULL;
        if (text_is(piece, "#")) {
            cell = format_string("%zu", binding.position + 1);
        } else {
            size_t column = view_column(binding.view, line, piece);
            cell = shown_cell(sheet, row, column, column_decimals(sheet, column, &row, 1));
        }
        buffer_add(&result, text_of(cell));
        free(cell);
    }
    return result.bytes;
}

// Cells are filled in last, so that a backquote in a name stays one.
static void add_prose(Buffer *html, const char *opening, const Line *line, Binding binding,
                      const char *closing)
{
    add_html(html, opening);
    bool is_code = false;
    for (Text rest = text_of(line->text), piece; text_split(&rest, '`', &piece); is_code ^= true) {
        char *text = filled_in(piece, line, binding);
        add_wrapped(html, is_code ? "<code>" : "", text_of(text), is_code ? "</code>" : "");
        free(text);
    }
    add_html(html, closing);
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

// The same figure in another format: a new string, or NULL if there is none.
static char *sibling(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    char *other = format_string("%.*s.%s", (int)(dot ? dot - path : 0), path, ending);
    if (exists(other))
        return other;
    free(other);
    return NULL;
}

static void add_figure(Buffer *html, const char *path, const Line *line, Binding binding)
{
    add_html(html, "<figure class=\"card\"><img src=\"");
    add_url(html, text_of(path));
    add_wrapped(html, "\" alt=\"", text_of(path), "\">");
    add_prose(html, "<figcaption>", line, binding, "");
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

static void add_figures(Buffer *html, const Line *line, Binding binding)
{
    glob_t found = {0};
    glob(line->file, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        // Where a pattern finds a PNG, its SVG is the one to show.
        char *svg = strchr(line->file, '*') ? sibling(found.gl_pathv[i], "svg") : NULL;
        if (!svg || strcmp(svg, found.gl_pathv[i]) == 0)
            add_figure(html, found.gl_pathv[i], line, binding);
        free(svg);
    }
    globfree(&found);
}

static void add_captioned_table(Buffer *html, const Line *line, Binding binding,
                                Searchable searchable)
{
    View view = view_open(line);
    if (view.count > 0) {
        add_html(html, line->settings[SETTING_GROUP] ? "<figure class=\"table wide\">\n"
                                                     : "<figure class=\"table card\">\n");
        char *left_out = add_table(html, &view, line, searchable);
        add_prose(html, "<figcaption>", line, binding, " ");
        add_text(html, text_of(left_out));
        add_file_link(html, line->file, line->file);
        add_html(html, "</figcaption></figure>\n");
        free(left_out);
    }
    view_close(&view);
}

static void add_tile(Buffer *html, const Line *line, Binding binding)
{
    const char *of = line->settings[SETTING_OF];
    if (of && strcmp(of, "columns") != 0)
        fail_at(line->outline, line->number, "of takes only 'columns', not '%s'", of);
    View view = view_open(line);
    if (view.count > 0) {
        add_html(html, "<div class=\"tile\"><b>");
        add_count(html, of ? view.sheet.width - 1 : view.count);
        add_prose(html, "</b> ", line, binding, "</div>\n");
    }
    view_close(&view);
}

// Each line is "PROGRAM: message".
static void add_notes(Buffer *html, const char *path)
{
    if (!exists(path))
        return;
    size_t start = html->length;
    Lines lines = lines_open(path, NULL);
    for (Text text, program; lines_next(&lines, &text);) {
        add_html(html, html->length == start ? "<ul class=\"notes card\">\n<li>" : "<li>");
        if (text_starts_with(text, "kin-") && memchr(text.bytes, ':', text.length)) {
            text_split(&text, ':', &program);
            add_wrapped(html, "<code>", program, "</code> ");
        }
        add_wrapped(html, "<span>", text_trim(text), "</span></li>\n");
    }
    add_html(html, html->length == start ? "" : "</ul>\n");
    lines_close(&lines);
}

static void add_search_box(Buffer *html, const Line *line, Binding binding)
{
    add_html(html, "<div class=\"search card\" id=\"search\">\n"
                   "<input id=\"query\" type=\"search\" placeholder=\"Type a name\" "
                   "aria-label=\"Name to look up\" autocomplete=\"off\" spellcheck=\"false\">\n"
                   "<noscript><p>The search box needs JavaScript.</p></noscript>\n"
                   "<div id=\"matches\"></div>\n"
                   "<div id=\"found\" aria-live=\"polite\" hidden><h3 id=\"name\"></h3>"
                   "<p id=\"facts\"></p><div class=\"row\">\n");
    add_prose(html, "<div><h4>", line, binding, "<span id=\"shown\"></span></h4>");
    add_html(html, "<table id=\"bars\"></table></div>\n"
                   "<div id=\"nearest\"><h4>Nearest</h4><ol id=\"neighbours\"></ol></div>"
                   "</div></div></div>\n");
}

static void add_filled_block(Buffer *html, const Line *line, Binding binding, Searchable searchable)
{
    switch (line->kind) {
    case LINE_HEADING:
        add_prose(html, "<h3>", line, binding, "</h3>\n");
        break;
    case LINE_CALLOUT:
        add_prose(html, "<p class=\"callout\">", line, binding, "</p>\n");
        break;
    case LINE_FIGURE:
        add_figures(html, line, binding);
        break;
    case LINE_TABLE:
        add_captioned_table(html, line, binding, searchable);
        break;
    case LINE_COUNT:
        add_tile(html, line, binding);
        break;
    case LINE_NOTES:
        add_notes(html, line->file);
        break;
    case LINE_SEARCH:
        if (searchable)
            add_search_box(html, line, binding);
        break;
    default:
        add_prose(html, "<p>", line, binding, "</p>\n");
    }
}

void add_block(Buffer *html, const Line *line, Binding binding, Searchable searchable)
{
    Line filled = *line;
    filled.text = text_copy(text_of(line->text));
    filled.file = filled_in(text_of(line->file ? line->file : ""), line, binding);
    for (size_t setting = 0; setting < SETTING_COUNT; setting++)
        if (line->settings[setting])
            filled.settings[setting] = filled_in(text_of(line->settings[setting]), line, binding);
    add_filled_block(html, &filled, binding, searchable);
    line_free(&filled);
}
