#include "report/blocks.h"

#include "report/attachments.h"
#include "report/html.h"
#include "report/table_html.h"
#include "report/view.h"
#include "tsv/lines.h"

static void add_tile(Buffer *html, const Line *line)
{
    bool of_columns = setting_is(line, SETTING_OF, "columns");
    View view = view_open(line);
    if (view.count > 0) {
        add_html(html, "<div class=\"tile\"><b>");
        add_count(html, of_columns ? view.sheet->width - 1 : view.count);
        add_format(html, "</b> %s</div>\n", line->html);
    }
    view_close(&view);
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

void add_block(Buffer *html, const Line *line, size_t *room)
{
    switch (line->kind) {
    case LINE_HEADING:
        add_format(html, "<h3>%s</h3>\n", line->html);
        break;
    case LINE_PARAGRAPH:
        add_format(html, "<p>%s</p>\n", line->html);
        break;
    case LINE_CALLOUT:
        add_format(html, "<p class=\"callout\">%s</p>\n", line->html);
        break;
    case LINE_POINT:
        add_format(html, "<li>%s</li>\n", line->html);
        break;
    case LINE_FIGURE:
        add_figures(html, line, room);
        break;
    case LINE_TABLE:
        add_table(html, line);
        break;
    case LINE_COUNT:
        add_tile(html, line);
        break;
    case LINE_NOTES:
        add_notes(html, line->file);
        break;
    case LINE_FILES:
        add_downloads(html, line, room);
        break;
    case LINE_SEARCH:
        if (has_contents(line->file))
            add_html(html, "<div id=\"explorer\"><noscript><p>The search box and the map need "
                           "JavaScript.</p></noscript></div>\n");
        break;
    default:
        break;
    }
}
