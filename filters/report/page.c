#include "report/page.h"

#include "base/memory.h"
#include "report/assets.h"
#include "report/blocks.h"
#include "report/expand.h"
#include "report/explorer.h"
#include "report/html.h"

#include <stdlib.h>

// Figures and downloads stop where the page would pass this.
enum { MOST_PAGE_BYTES = 14000000 };

// The lines from one ## to the next, or those before the first.
typedef struct {
    const Line *heading; // NULL before the first
    Buffer html;
    bool names_files, shows_files;
} Section;

// Lines of some kinds share an element with those of their kind that follow them.
typedef struct {
    const char *opening, *closing;
} Run;

static const Run *run_of(const Line *line)
{
    static const Run none = {"", ""}, tiles = {"<div class=\"tiles\">\n", "</div>\n"},
                     points = {"<ul class=\"points\">\n", "</ul>\n"},
                     cards = {"<div class=\"cards\">\n", "</div>\n"},
                     row = {"<div class=\"row\">\n", "</div>\n"};
    switch (line ? line->kind : LINE_PARAGRAPH) {
    case LINE_COUNT:
        return &tiles;
    case LINE_POINT:
        return &points;
    case LINE_TABLE:
    case LINE_FIGURE:
        return line->settings[SETTING_TITLE] ? &cards : &row;
    default:
        return &none;
    }
}

// Returns the line after the section.
static const Line *fill_section(Section *section, const Line *line, const Line *end, size_t *room)
{
    const Run *run = run_of(NULL);
    Buffer block = {0};
    for (; line < end && line->kind != LINE_SECTION; line++) {
        block.length = 0;
        add_block(&block, line, room);
        section->names_files |= line->file != NULL;
        if (block.length == 0)
            continue;
        if (run_of(line) != run) {
            add_html(&section->html, run->closing);
            run = run_of(line);
            add_html(&section->html, run->opening);
        }
        buffer_add(&section->html, buffer_text(&block));
        section->shows_files |= line->file || line->is_of_row;
    }
    add_html(&section->html, run->closing);
    free(block.bytes);
    return line;
}

#define GENERATOR "\n<meta name=\"generator\" content=\"Kindred\">\n"

bool is_own_page(Text start)
{
    // 0.1.0 named no generator, but all its pages have one style sheet.
    static const char *const marks[] = {
        GENERATOR,
        "</title>\n<style>\n:root {\n  --ink: #1f2429; --soft: #5c6670; --rule: #e2e0da;"};
    for (size_t i = 0; i < LENGTH(marks); i++)
        if (text_holds(start, marks[i]))
            return true;
    return false;
}

static void add_head(Buffer *html, Text title)
{
    // The policy holds the page to what is inside it: it can neither load nor send anything.
    add_html(html, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">" GENERATOR
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                   "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n");
    add_wrapped(html, "<title>", title, "</title>\n<style>\n");
    add_style(html);
    add_html(html, "</style>\n</head>\n<body>\n");
}

static bool is_shown(const Section *section)
{
    return section->shows_files || !section->names_files;
}

// The first is the opening, which is in the header.
static void add_sections(Buffer *html, const Section *sections, size_t count)
{
    add_html(html, "<nav aria-label=\"Sections\"><div>\n");
    for (size_t i = 1; i < count; i++)
        if (is_shown(&sections[i]))
            add_format(html, "<a href=\"#section-%zu\">%s</a>\n", i, sections[i].heading->html);
    add_html(html, "</div></nav>\n<main>\n");
    for (size_t i = 1; i < count; i++) {
        if (!is_shown(&sections[i]))
            continue;
        add_format(html, "<section id=\"section-%zu\">\n<h2>%s</h2>\n", i,
                   sections[i].heading->html);
        buffer_add(html, buffer_text(&sections[i].html));
        add_html(html, "</section>\n");
    }
    add_html(html, "</main>\n");
}

Buffer make_page(const Outline *written, const char *title, const char *caption)
{
    Words words = plain_words();
    Outline outline = expand_outline(written, &words);
    Buffer data = {0};
    add_explorer_data(&data, &outline, &words);

    size_t room = MOST_PAGE_BYTES - MIN(data.length, MOST_PAGE_BYTES), count = 0;
    Section *sections = allocate(outline.count + 1, sizeof *sections);
    bool shows_files = false;
    for (const Line *line = outline.lines, *end = line + outline.count; !count || line < end;
         count++) {
        sections[count].heading = count ? line++ : NULL;
        line = fill_section(&sections[count], line, end, &room);
        shows_files |= sections[count].shows_files;
    }
    if (!shows_files)
        fail("the folder has no table or figure to show; give one that a pipeline wrote");

    const Line *own_title = first_line(&outline, LINE_TITLE);
    Text heading = text_of(title ? title : own_title ? own_title->text : "Report");
    Buffer html = {0};
    add_head(&html, heading);
    add_wrapped(&html, "<header>\n<h1>", heading, "</h1>\n");
    if (caption && *caption)
        add_wrapped(&html, "<p class=\"caption\">", text_of(caption), "</p>\n");
    buffer_add(&html, buffer_text(&sections[0].html));
    add_html(&html, "</header>\n");
    add_sections(&html, sections, count);
    add_html(&html, "<footer>Made with Kindred " KINDRED_VERSION "</footer>\n");
    buffer_add(&html, buffer_text(&data));
    add_html(&html, "<script type=\"module\">\n");
    add_script(&html);
    add_html(&html, "</script>\n</body>\n</html>\n");

    for (size_t i = 0; i < count; i++)
        free(sections[i].html.bytes);
    free(sections);
    free(data.bytes);
    return html;
}
