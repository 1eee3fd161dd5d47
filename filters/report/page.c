#include "report/page.h"

#include "base/memory.h"
#include "report/attachments.h"
#include "report/expand.h"
#include "report/explorer.h"
#include "report/html.h"
#include "report/signature.h"
#include "report/table_html.h"
#include "tsv/lines.h"

#include <stdlib.h>

// The style sheets and the script of web/, as scripts/report.mk joins them.
extern const char page_style[], page_script[];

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

// A message names its file first, before a colon. The folders are no business of a page's readers.
static Text without_folders(Text message)
{
    const char *colon = memchr(message.bytes, ':', message.length), *start = message.bytes;
    for (const char *at = start; colon && at < colon; at++) {
        if ((*at == ' ' || *at == '\'') && start == message.bytes) // a sentence, not a path
            return message;
        start = *at == '/' ? at + 1 : start;
    }
    return text_between(start, message.bytes + message.length);
}

// Each line is "PROGRAM: message".
static void add_notes(Buffer *html, const char *path)
{
    if (!has_contents(path))
        return;
    add_html(html, "<ul class=\"notes card\">\n");
    Lines lines = lines_open(path, NULL);
    for (Text text, program; lines_next(&lines, &text);) {
        add_html(html, "<li>");
        if (text_starts_with(text, "kin-") && text_has(text, ':')) {
            text_split(&text, ':', &program);
            add_wrapped(html, "<code>", program, "</code> ");
        }
        add_wrapped(html, "<span>", without_folders(text_trim(text)), "</span></li>\n");
    }
    add_html(html, "</ul>\n");
    lines_close(&lines);
}

// Adds nothing if the line's file is missing or has no rows, or if it is not one that shows by
// itself. Figures and downloads take their bytes from *room.
static void add_block(Buffer *html, const Line *line, size_t *room)
{
    static const char *const tags[][2] = {
        [LINE_HEADING] = {"<h3>", "</h3>"},
        [LINE_PARAGRAPH] = {"<p>", "</p>"},
        [LINE_CALLOUT] = {"<p class=\"callout\">", "</p>"},
        [LINE_POINT] = {"<li>", "</li>"},
    };
    LineKind kind = line->kind;
    View view = kind == LINE_TABLE || kind == LINE_COUNT ? view_open(line) : (View){0};
    if (kind >= LINE_HEADING && kind <= LINE_POINT) {
        add_format(html, "%s%s%s\n", tags[kind][0], line->html, tags[kind][1]);
    } else if (kind == LINE_FIGURE) {
        add_figures(html, line, room);
    } else if (kind == LINE_TABLE && view.count > 0) {
        add_table(html, &view, line);
    } else if (kind == LINE_COUNT && view.count > 0) {
        size_t count = setting_is(line, SETTING_OF, "columns") ? view.sheet->width - 1 : view.count;
        add_format(html, "<div class=\"tile\"><b>%s</b> %s</div>\n", with_commas(count),
                   line->html);
    } else if (kind == LINE_NOTES) {
        add_notes(html, line->file);
    } else if (kind == LINE_FILES) {
        add_downloads(html, line, room);
    } else if (kind == LINE_SEARCH && has_contents(line->file)) {
        add_html(html, "<div id=\"explorer\"><noscript><p>The search box and the map need "
                       "JavaScript.</p></noscript></div>\n");
    }
    view_close(&view);
}

static bool ends_section(const Line *line)
{
    return line->kind == LINE_SECTION || line->kind == LINE_FOLD || line->kind == LINE_END;
}

// Returns the line after the section.
static const Line *fill_section(Section *section, const Line *line, size_t *room)
{
    const Run *run = run_of(NULL);
    Buffer block = {0};
    for (const Line *first = line; !ends_section(line); line++) {
        block.length = 0;
        if (line->kind != LINE_FILES || line == first || line[-1].kind != LINE_FILES)
            add_block(&block, line, room);
        section->names_files |= line->file && line->kind < LINE_UNLESS;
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

static void add_head(Buffer *html, Text title)
{
    // The policy holds the page to what is inside it: it can neither load nor send anything.
    add_html(html,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n" UNSIGNED_MARK
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n");
    add_wrapped(html, "<title>", title, "</title>\n<style>\n");
    add_html(html, page_style);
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
        bool is_folded = sections[i].heading->kind == LINE_FOLD;
        add_format(html, "<section id=\"section-%zu\">\n%s<h2>%s</h2>%s\n", i,
                   is_folded ? "<details><summary>" : "", sections[i].heading->html,
                   is_folded ? "</summary>" : "");
        buffer_add(html, buffer_text(&sections[i].html));
        add_html(html, is_folded ? "</details></section>\n" : "</section>\n");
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
    for (const Line *line = outline.lines; !count || line->kind != LINE_END; count++) {
        sections[count].heading = count ? line++ : NULL;
        line = fill_section(&sections[count], line, &room);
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
    add_html(&html, page_script);
    add_html(&html, "</script>\n</body>\n</html>\n");
    sign_page(&html);

    for (size_t i = 0; i < count; i++)
        free(sections[i].html.bytes);
    free(sections);
    free(data.bytes);
    return html;
}
