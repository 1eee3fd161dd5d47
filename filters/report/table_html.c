// Rows past those shown go into a template, from which web/tables.js sorts and downloads.
#include "report/table_html.h"

#include "base/memory.h"
#include "report/html.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_ROWS = 20, DEFAULT_GROUPS = 24, MOST_HELD_CELLS = 20000 };

typedef struct {
    const Sheet *sheet;
    Columns columns;
    Condition mark;
    size_t visible; // rows
} Shown;

static void add_cell(Buffer *html, const Shown *shown, const Column *column, size_t row)
{
    char *cell = shown_cell(shown->sheet, row, column->index, column->decimals);
    add_wrapped(html, column->decimals == AS_TEXT ? "<td>" : "<td class=\"number\">", text_of(cell),
                "");
    if (column->has_bar) {
        double share = cell_value(shown->sheet, row, column->index) / column->full;
        add_format(html, "<span class=\"bar%s\"><i style=\"width:%.0f%%\"></i></span>",
                   share < 0 ? " negative" : "", isnan(share) ? 0 : 100 * fmin(fabs(share), 1));
    }
    if (column == shown->columns.at && row_meets(shown->sheet, row, &shown->mark))
        add_html(html, "<span class=\"mark\">&nbsp;†</span>");
    add_html(html, "</td>");
    free(cell);
}

// Returns how many show.
static size_t add_rows(Buffer *html, const Shown *shown, const size_t *rows, size_t count,
                       size_t most_cells)
{
    size_t visible = MIN(count, shown->visible);
    count = MIN(count, MAX(visible, most_cells / MAX(shown->columns.count, 1)));
    const Column *first = shown->columns.at, *end = first + shown->columns.count;
    add_html(html, "<div class=\"scroll\"><table>\n<thead><tr>");
    for (const Column *column = first; column < end; column++) {
        if (column->decimals == AS_TEXT)
            add_format(html, "<th data-kind=\"%s\">",
                       text_kind(shown->sheet->header[column->index]));
        else
            add_html(html, "<th class=\"number\">");
        add_wrapped(html, "", text_of(column->title), "</th>");
    }
    add_html(html, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < count; i++) {
        add_html(html, i == visible ? "<template>\n<tr>" : "<tr>");
        for (const Column *column = first; column < end; column++)
            add_cell(html, shown, column, rows[i]);
        add_html(html, "</tr>\n");
    }
    add_html(html,
             count > visible ? "</template></tbody></table></div>" : "</tbody></table></div>");
    return visible;
}

static void add_part_of(Buffer *html, size_t part, size_t whole, const char *things)
{
    if (part != whole)
        add_format(html, " <span class=\"%s\">%s of %s %s.</span>", things, with_commas(part),
                   with_commas(whole), things);
}

// One small table for each value of the column. Returns how many rows show.
static size_t add_groups(Buffer *html, const Shown *shown, const View *view, const Line *line,
                         size_t column)
{
    Names *names = names_new();
    uint32_t *group_of = allocate(view->count, sizeof *group_of);
    for (size_t i = 0; i < view->count; i++)
        group_of[i] = names_add(names, sheet_cell(view->sheet, view->rows[i], column));
    size_t groups = MIN(names_count(names), setting_count(line, SETTING_GROUPS, DEFAULT_GROUPS));
    size_t *rows = allocate(view->count, sizeof *rows), visible = 0;
    add_format(html, "<div class=\"groups\" style=\"--columns:%zu\">\n", shown->columns.count);
    for (size_t group = 0; group < groups; group++) {
        size_t count = 0;
        for (size_t i = 0; i < view->count; i++)
            if (group_of[i] == group)
                rows[count++] = view->rows[i];
        add_format(html, "<div class=\"card\"><h3 data-kind=\"%s\">",
                   text_kind(view->sheet->header[column]));
        add_wrapped(html, "", names_get(names, group), "</h3>");
        visible += add_rows(html, shown, rows, count, MOST_HELD_CELLS / groups);
        add_html(html, "</div>\n");
    }
    add_html(html, "</div>\n");
    names_free(names);
    free(group_of);
    free(rows);
    return visible;
}

void add_table(Buffer *html, const View *view, const Line *line)
{
    const char *group = line->settings[SETTING_GROUP], *mark = line->settings[SETTING_MARK],
               *title = line->settings[SETTING_TITLE];
    size_t column = group ? view_column(view, line, text_of(group)) : NO_COLUMN;
    Shown shown = {view->sheet, choose_columns(view, line, column),
                   mark ? parse_condition(view->sheet, line, mark)
                        : (Condition){.column = NO_COLUMN},
                   setting_count(line, SETTING_ROWS, DEFAULT_ROWS)};

    add_format(html, "<figure class=\"table %s\" data-rows=\"%zu\">\n", group ? "wide" : "card",
               view->count);
    if (title)
        add_wrapped(html, "<h3 data-kind=\"category\">", text_of(title), "</h3>\n");
    size_t count = group ? add_groups(html, &shown, view, line, column)
                         : add_rows(html, &shown, view->rows, view->count, MOST_HELD_CELLS);
    add_format(html, "\n<figcaption><span>%s</span>", line->html);
    add_part_of(html, count, view->count, "rows");
    if (!line->settings[SETTING_COLUMNS] && view->sheet->width > MOST_COLUMNS)
        add_part_of(html, shown.columns.count, view->sheet->width, "columns");
    add_html(html, " ");
    add_file_link(html, line->file, line->file);
    add_html(html, "</figcaption></figure>\n");
    columns_free(&shown.columns);
}
