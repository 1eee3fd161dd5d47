#include "report/page.h"

#include "base/memory.h"
#include "report/assets.h"
#include "report/blocks.h"
#include "report/html.h"
#include "report/search.h"
#include "tables/matrix_table.h"

#include <stdlib.h>
#include <unistd.h>

// The lines from one ## to the next, or those before the first.
typedef struct {
    Buffer html;
    Searchable searchable;
    LineKind last_kind;
    bool in_row;
    bool names_files, shows_files;
} Section;

// Figures and tables that follow one another stand side by side, and so do tiles.
static const char *row_opening(LineKind kind)
{
    if (kind == LINE_COUNT)
        return "<div class=\"tiles\">\n";
    return kind == LINE_FIGURE || kind == LINE_TABLE ? "<div class=\"row\">\n" : "";
}

static void close_row(Section *section)
{
    add_html(&section->html, section->in_row ? "</div>\n" : "");
    section->in_row = false;
}

static void add_line(Section *section, const Line *line, Binding binding)
{
    Buffer block = {0};
    add_block(&block, line, binding, section->searchable);
    section->names_files |= line->file != NULL;
    if (block.length > 0) {
        const char *opening = row_opening(line->kind);
        if (!section->in_row || strcmp(opening, row_opening(section->last_kind)) != 0) {
            close_row(section);
            add_html(&section->html, opening);
        }
        buffer_add(&section->html, buffer_text(&block));
        section->in_row = *opening;
        section->last_kind = line->kind;
        section->shows_files |= line->file || binding.view;
    }
    free(block.bytes);
}

// Returns its @end.
static const Line *add_loop(Section *section, const Line *loop)
{
    const Line *end = loop;
    while (end->kind != LINE_END)
        end++;
    View view = view_open(loop);
    size_t count = MIN(view.count, setting_count(loop, SETTING_ROWS, view.count));
    for (size_t position = 0; position < count; position++)
        for (const Line *line = loop + 1; line < end; line++)
            add_line(section, line, (Binding){&view, position});
    section->names_files = true;
    view_close(&view);
    return end;
}

// Returns the line after the section.
static const Line *fill_section(Section *section, const Line *line, const Line *end)
{
    for (; line < end && line->kind != LINE_SECTION; line++) {
        if (line->kind == LINE_EACH)
            line = add_loop(section, line);
        else if (line->kind != LINE_TITLE)
            add_line(section, line, (Binding){0});
    }
    close_row(section);
    return line;
}

typedef struct {
    Buffer opening, contents, sections;
    bool shows_files;
} Parts;

static Parts make_parts(const Outline *outline, Searchable searchable)
{
    const Line *end = outline->lines + outline->count;
    Section opening = {.searchable = searchable};
    const Line *heading = fill_section(&opening, outline->lines, end);
    Parts parts = {opening.html, .shows_files = opening.shows_files};
    for (size_t number = 1; heading < end; number++) {
        Section section = {.searchable = searchable};
        const Line *next = fill_section(&section, heading + 1, end);
        if (section.shows_files || !section.names_files) {
            char *link = format_string("<a href=\"#section-%zu\">", number);
            char *start = format_string("<section id=\"section-%zu\">\n<h2>", number);
            add_wrapped(&parts.contents, link, text_of(heading->text), "</a>\n");
            add_wrapped(&parts.sections, start, text_of(heading->text), "</h2>\n");
            buffer_add(&parts.sections, buffer_text(&section.html));
            add_html(&parts.sections, "</section>\n");
            parts.shows_files |= section.shows_files;
            free(link);
            free(start);
        }
        free(section.html.bytes);
        heading = next;
    }
    return parts;
}

static const Line *first_line(const Outline *outline, LineKind kind)
{
    for (size_t i = 0; i < outline->count; i++)
        if (outline->lines[i].kind == kind)
            return &outline->lines[i];
    return NULL;
}

static void add_part(Buffer *html, const char *opening, Buffer *part, const char *closing)
{
    add_html(html, opening);
    buffer_add(html, buffer_text(part));
    add_html(html, closing);
    free(part->bytes);
}

static void add_head(Buffer *html, Text title)
{
    add_html(html, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    add_wrapped(html, "<title>", title, "</title>\n<style>\n");
    add_html(html, page_style);
    add_html(html, "</style>\n</head>\n<body>\n");
}

Buffer make_page(const Outline *outline, const char *title, const char *caption)
{
    const Line *own_title = first_line(outline, LINE_TITLE),
               *search = first_line(outline, LINE_SEARCH);
    Text heading = text_of(title ? title : own_title ? own_title->text : "Report");
    Matrix matrix = {0};
    if (search && access(search->file, F_OK) == 0)
        matrix = read_matrix(search->file, (Reading){0});
    Parts parts = make_parts(outline, matrix.row_names);
    if (!parts.shows_files)
        fail("the folder has no table or figure to show; give one that a pipeline wrote");

    Buffer html = {0};
    add_head(&html, heading);
    add_wrapped(&html, "<header>\n<h1>", heading, "</h1>\n");
    if (caption && *caption)
        add_wrapped(&html, "<p class=\"caption\">", text_of(caption), "</p>\n");
    add_part(&html, "", &parts.opening, "</header>\n");
    add_part(&html, "<nav><div>\n", &parts.contents, "</div></nav>\n");
    add_part(&html, "<main>\n", &parts.sections, "</main>\n");
    add_html(&html, "<footer>Made with Kindred " KINDRED_VERSION "</footer>\n");
    // Last, so that the rest shows while a browser still reads it.
    if (search && matrix.row_names) {
        add_html(&html, "<script type=\"application/json\" id=\"data\">");
        add_search_data(&html, &matrix, search);
        add_html(&html, "</script>\n<script>\n");
        add_html(&html, search_script);
        add_html(&html, "</script>\n");
    }
    add_html(&html, "</body>\n</html>\n");
    matrix_free(&matrix);
    return html;
}
