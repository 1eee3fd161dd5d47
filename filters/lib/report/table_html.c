#include "report/table_html.h"

#include "base/memory.h"
#include "report/html.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_ROWS = 20, DEFAULT_GROUPS = 24, MOST_COLUMNS = 40, MOST_LABELS = 2 };
// A cell of no more bytes stays on one line.
enum { SHORT_TEXT = 14 };

typedef struct {
    size_t index;
    Text title;
    int decimals;
    bool has_bar, is_linked;
    double full; // the value of a whole bar
} Column;

typedef struct {
    const Sheet *sheet;
    const Names *searchable;
    Column columns[MOST_COLUMNS];
    size_t width;
    Condition mark;
} Shown;

// The rows to show, group by group. A table without groups has one.
typedef struct {
    size_t *rows, *ends;
    size_t count, groups;
} Grouped;

static Grouped group_rows(const View *view, const Line *line, size_t column)
{
    size_t most_rows = setting_count(line, SETTING_ROWS, DEFAULT_ROWS);
    size_t most_groups = setting_count(line, SETTING_GROUPS, DEFAULT_GROUPS);
    Names *names = names_new();
    uint32_t *group_of = allocate(view->count, sizeof *group_of);
    for (size_t i = 0; i < view->count && column != NO_COLUMN; i++)
        group_of[i] = names_add(names, sheet_cell(&view->sheet, view->rows[i], column));

    Grouped grouped = {.groups = most_rows ? MIN(MAX(names_count(names), 1), most_groups) : 0};
    grouped.rows = allocate(view->count, sizeof *grouped.rows);
    grouped.ends = allocate(grouped.groups, sizeof *grouped.ends);
    for (size_t group = 0; group < grouped.groups; group++) {
        size_t start = grouped.count;
        for (size_t i = 0; i < view->count && grouped.count - start < most_rows; i++)
            if (group_of[i] == group)
                grouped.rows[grouped.count++] = view->rows[i];
        grouped.ends[group] = grouped.count;
    }
    free(group_of);
    names_free(names);
    return grouped;
}

static void add_column(Shown *shown, const Line *line, const Grouped *grouped, size_t index,
                       Text title)
{
    if (index == NO_COLUMN || shown->width == MOST_COLUMNS)
        return;
    const char *name = shown->sheet->header[index], *bar = line->settings[SETTING_BAR];
    Column column = {index, title,
                     column_decimals(shown->sheet, index, grouped->rows, grouped->count),
                     .has_bar = bar && strcmp(bar, name) == 0,
                     .is_linked = shown->searchable && holds_items(name)};
    if (column.decimals > 0)
        column.decimals = (int)setting_count(line, SETTING_DECIMALS, (size_t)column.decimals);
    for (size_t i = 0; i < grouped->count; i++)
        column.full = fmax(column.full, fabs(cell_value(shown->sheet, grouped->rows[i], index)));
    column.full = setting_number(line, SETTING_FULL, column.full);
    shown->columns[shown->width++] = column;
}

static void choose_columns(Shown *shown, const Line *line, const Grouped *grouped, size_t group)
{
    const Sheet *sheet = shown->sheet;
    const char *chosen = line->settings[SETTING_COLUMNS];
    for (size_t index = 0; !chosen && index < sheet->width; index++)
        if (index != group)
            add_column(shown, line, grouped, index, text_of(sheet->header[index]));
    for (Text rest = chosen ? text_of(chosen) : (Text){0}, title, name;
         text_split(&rest, ',', &title);) {
        text_split(&title, ':', &name);
        add_column(shown, line, grouped, sheet_column(sheet, name), title.bytes ? title : name);
    }
}

// Adds text with another string in place of each separator.
static void add_respelt(Buffer *html, Text text, char separator, const char *replacement)
{
    for (Text piece; text_split(&text, separator, &piece);)
        add_wrapped(html, "", piece, text.bytes ? replacement : "");
}

// An item may have dozens of tags: the first few show, and all of them under the pointer.
static void add_labels(Buffer *html, Text cell)
{
    size_t count = 0;
    for (Text rest = cell, label; text_split(&rest, '|', &label); count++)
        if (count < MOST_LABELS)
            add_wrapped(html, count ? ", " : "", label, "");
    if (count > MOST_LABELS) {
        add_html(html, " <small title=\"");
        add_respelt(html, cell, '|', ", ");
        add_html(html, "\">+");
        add_count(html, count - MOST_LABELS);
        add_html(html, "</small>");
    }
}

static void add_bar(Buffer *html, double share)
{
    char *bar = format_string("<span class=\"bar%s\"><i style=\"width:%.0f%%\"></i></span>",
                              share < 0 ? " negative" : "", isnan(share) ? 0 : 100 * fabs(share));
    add_html(html, bar);
    free(bar);
}

static void add_cell(Buffer *html, const Shown *shown, const Column *column, size_t row)
{
    char *cell = shown_cell(shown->sheet, row, column->index, column->decimals);
    if (column->decimals != AS_TEXT)
        add_html(html, "<td class=\"number\">");
    else
        add_html(html, strlen(cell) <= SHORT_TEXT ? "<td class=\"short\">" : "<td>");
    if (column->is_linked && names_find(shown->searchable, text_of(cell)) != NO_NAME) {
        add_html(html, "<a href=\"#item=");
        add_url(html, text_of(cell));
        add_wrapped(html, "\">", text_of(cell), "</a>");
    } else if (holds_categories(shown->sheet->header[column->index])) {
        add_labels(html, text_of(cell));
    } else {
        add_text(html, text_of(cell));
    }
    if (column->has_bar)
        add_bar(html, cell_value(shown->sheet, row, column->index) / column->full);
    if (column == shown->columns && row_meets(shown->sheet, row, &shown->mark))
        add_html(html, "<span class=\"mark\">&nbsp;†</span>");
    add_html(html, "</td>");
    free(cell);
}

static void add_rows(Buffer *html, const Shown *shown, const size_t *rows, size_t count)
{
    const Column *end = shown->columns + shown->width;
    add_html(html, "<table>\n<thead><tr>");
    for (const Column *column = shown->columns; column < end; column++) {
        add_html(html, column->decimals == AS_TEXT ? "<th>" : "<th class=\"number\">");
        // Only a title from the outline has _ for a space; a matrix's header holds the user's
        // names.
        bool is_own_name = column->title.bytes == shown->sheet->header[column->index];
        add_respelt(html, column->title, '_', is_own_name ? "_" : " ");
        add_html(html, "</th>");
    }
    add_html(html, "</tr></thead>\n");
    for (size_t i = 0; i < count; i++) {
        add_html(html, "<tr>");
        for (const Column *column = shown->columns; column < end; column++)
            add_cell(html, shown, column, rows[i]);
        add_html(html, "</tr>\n");
    }
    add_html(html, "</table>");
}

// In letters: the style sheet takes from it how many groups fit side by side.
static size_t usual_row_length(const Shown *shown, const Grouped *grouped)
{
    enum { PADDING = 3, NUMBER = 5, BAR = 13, LONGEST_TEXT = 24, LONGEST_ROW = 200 };
    size_t length = 0;
    for (const Column *column = shown->columns; column < shown->columns + shown->width; column++) {
        size_t sum = 0;
        for (size_t i = 0; i < grouped->count; i++)
            sum += column->decimals == AS_TEXT
                       ? MIN(sheet_cell(shown->sheet, grouped->rows[i], column->index).length,
                             LONGEST_TEXT)
                       : NUMBER + (size_t)column->has_bar * BAR;
        length += MAX(sum / MAX(grouped->count, 1), column->title.length) + PADDING;
    }
    return MIN(length, LONGEST_ROW);
}

static char *what_is_left_out(const View *view, const Line *line, const Shown *shown, size_t rows)
{
    Buffer remark = {0};
    add_html(&remark, "");
    if (rows < view->count) {
        add_count(&remark, rows);
        add_html(&remark, " of ");
        add_count(&remark, view->count);
        add_html(&remark, " rows. ");
    }
    if (!line->settings[SETTING_COLUMNS] && view->sheet.width > MOST_COLUMNS) {
        add_count(&remark, shown->width);
        add_html(&remark, " of ");
        add_count(&remark, view->sheet.width);
        add_html(&remark, " columns. ");
    }
    return remark.bytes;
}

char *add_table(Buffer *html, const View *view, const Line *line, const Names *searchable)
{
    const char *group_name = line->settings[SETTING_GROUP], *mark = line->settings[SETTING_MARK];
    size_t group_column = group_name ? view_column(view, line, text_of(group_name)) : NO_COLUMN;
    Grouped grouped = group_rows(view, line, group_column);
    Shown shown = {&view->sheet, searchable, .mark = {.column = NO_COLUMN}};
    if (mark)
        shown.mark = parse_condition(&view->sheet, line, mark);
    choose_columns(&shown, line, &grouped, group_column);

    if (group_name) {
        add_html(html, "<div class=\"groups\" style=\"--letters:");
        add_count(html, usual_row_length(&shown, &grouped));
        add_html(html, "\">\n");
    }
    for (size_t group = 0, start = 0; group < grouped.groups; start = grouped.ends[group++]) {
        add_html(html, group_name ? "<div class=\"card\">" : "<div>");
        if (group_name)
            add_wrapped(html, "<h4>", sheet_cell(&view->sheet, grouped.rows[start], group_column),
                        "</h4>");
        add_rows(html, &shown, grouped.rows + start, grouped.ends[group] - start);
        add_html(html, "</div>\n");
    }
    add_html(html, group_name ? "</div>\n" : "");
    free(grouped.rows);
    free(grouped.ends);
    return what_is_left_out(view, line, &shown, grouped.count);
}
