// Rows past those shown go into a template, from which web/tables.js sorts and downloads.
#include "report/table_html.h"

#include "base/memory.h"
#include "report/html.h"
#include "report/view.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_ROWS = 20, DEFAULT_GROUPS = 24, MOST_HELD_CELLS = 20000 };

typedef struct {
    const Sheet *sheet;
    Columns columns;
    Condition mark;
} Shown;

// The rows that the page holds, group by group. A table without groups has one.
typedef struct {
    View view;
    size_t *ends;
    size_t groups;
} Grouped;

static Grouped group_rows(const View *view, const Line *line, size_t column)
{
    Names *names = names_new();
    uint32_t *group_of = allocate(view->count, sizeof *group_of);
    for (size_t i = 0; i < view->count && column != NO_COLUMN; i++)
        group_of[i] = names_add(names, sheet_cell(view->sheet, view->rows[i], column));
    size_t groups =
        MIN(MAX(names_count(names), 1), setting_count(line, SETTING_GROUPS, DEFAULT_GROUPS));
    size_t most_rows =
        MAX(setting_count(line, SETTING_ROWS, DEFAULT_ROWS),
            MOST_HELD_CELLS / MIN(view->sheet->width, MOST_COLUMNS) / MAX(groups, 1));

    Grouped grouped = {{view->sheet, allocate(view->count, sizeof *view->rows), 0},
                       allocate(groups, sizeof *grouped.ends),
                       groups};
    View *held = &grouped.view;
    for (size_t group = 0; group < groups; group++) {
        size_t start = held->count;
        for (size_t i = 0; i < view->count && held->count - start < most_rows; i++)
            if (group_of[i] == group)
                held->rows[held->count++] = view->rows[i];
        grouped.ends[group] = held->count;
    }
    names_free(names);
    free(group_of);
    return grouped;
}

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

static void add_rows(Buffer *html, const Shown *shown, const size_t *rows, size_t count,
                     size_t visible)
{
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
}

static void add_part_of(Buffer *html, size_t part, size_t whole, const char *things)
{
    if (part == whole)
        return;
    add_format(html, " <span class=\"%s\">", things);
    add_count(html, part);
    add_html(html, " of ");
    add_count(html, whole);
    add_format(html, " %s.</span>", things);
}

// Returns how many rows show.
static size_t add_groups(Buffer *html, const Shown *shown, const Grouped *grouped, const Line *line,
                         size_t column)
{
    size_t most_rows = setting_count(line, SETTING_ROWS, DEFAULT_ROWS), count = 0;
    const size_t *rows = grouped->view.rows;
    if (column != NO_COLUMN)
        add_format(html, "<div class=\"groups\" style=\"--columns:%zu\">\n", shown->columns.count);
    for (size_t group = 0, start = 0; group < grouped->groups; start = grouped->ends[group++]) {
        if (column != NO_COLUMN) {
            add_format(html, "<div class=\"card\"><h3 data-kind=\"%s\">",
                       text_kind(shown->sheet->header[column]));
            add_wrapped(html, "", sheet_cell(shown->sheet, rows[start], column), "</h3>");
        }
        add_rows(html, shown, rows + start, grouped->ends[group] - start, most_rows);
        add_html(html, column != NO_COLUMN ? "</div>\n" : "\n");
        count += MIN(grouped->ends[group] - start, most_rows);
    }
    add_html(html, column != NO_COLUMN ? "</div>\n" : "");
    return count;
}

void add_table(Buffer *html, const Line *line)
{
    View view = view_open(line);
    if (view.count == 0) {
        view_close(&view);
        return;
    }
    const char *group = line->settings[SETTING_GROUP], *mark = line->settings[SETTING_MARK],
               *title = line->settings[SETTING_TITLE];
    size_t column = group ? view_column(&view, line, text_of(group)) : NO_COLUMN;
    Grouped grouped = group_rows(&view, line, column);
    Shown shown = {view.sheet, choose_columns(&grouped.view, line, column),
                   mark ? parse_condition(view.sheet, line, mark)
                        : (Condition){.column = NO_COLUMN}};

    add_format(html, "<figure class=\"table %s\" data-rows=\"%zu\">\n", group ? "wide" : "card",
               view.count);
    if (title)
        add_wrapped(html, "<h3 data-kind=\"category\">", text_of(title), "</h3>\n");
    size_t count = add_groups(html, &shown, &grouped, line, column);
    add_format(html, "<figcaption><span>%s</span>", line->html);
    add_part_of(html, count, view.count, "rows");
    if (!line->settings[SETTING_COLUMNS] && view.sheet->width > MOST_COLUMNS)
        add_part_of(html, shown.columns.count, view.sheet->width, "columns");
    add_html(html, " ");
    add_file_link(html, line->file, line->file);
    add_html(html, "</figcaption></figure>\n");

    columns_free(&shown.columns);
    free(grouped.ends);
    view_close(&grouped.view);
    view_close(&view);
}
