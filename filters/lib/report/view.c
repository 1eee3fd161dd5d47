#include "report/view.h"

#include "base/memory.h"
#include "base/sort.h"
#include "tsv/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

// Numbers with more decimals than this were not rounded for reading.
enum { FEW_DECIMALS = 4, MOST_DECIMALS = 12 };

Sheet read_optional_sheet(const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || status.st_size == 0)
        return (Sheet){0};
    return read_sheet(path, (Reading){0}, &(Layout){.kind = "rows", .may_be_empty = true});
}

size_t view_column(const View *view, const Line *line, Text name)
{
    size_t column = sheet_column(&view->sheet, name);
    if (column == NO_COLUMN)
        fail_at(line->outline, line->number, "%s has no column '%.*s'; check its header",
                view->sheet.file, SHOWN(name));
    return column;
}

double cell_value(const Sheet *sheet, size_t row, size_t column)
{
    double value = 0;
    return parse_number(sheet_cell(sheet, row, column), '.', &value) ? value : NAN;
}

Condition parse_condition(const Sheet *sheet, const Line *line, const char *text)
{
    const char *sign = text + strcspn(text, "!<=>");
    if (!*sign || (*sign == '!' && sign[1] != '='))
        fail_at(line->outline, line->number, "'%s' is no condition; write one like auc<0.6", text);
    bool or_equal = *sign != '=' && sign[1] == '=';
    Text name = text_between(text, sign);
    return (Condition){sheet_column(sheet, name),
                       name,
                       text_of(sign + 1 + or_equal),
                       .if_less = *sign == '<' || *sign == '!',
                       .if_equal = *sign == '=' || (or_equal && *sign != '!'),
                       .if_greater = *sign == '>' || *sign == '!'};
}

bool row_meets(const Sheet *sheet, size_t row, const Condition *condition)
{
    if (condition->column == NO_COLUMN)
        return false;
    if (condition->if_less == condition->if_greater)
        return text_equal(sheet_cell(sheet, row, condition->column), condition->wanted) ==
               condition->if_equal;
    double value = cell_value(sheet, row, condition->column), bound = 0;
    if (isnan(value) || !parse_number(condition->wanted, '.', &bound))
        return false;
    return value < bound   ? condition->if_less
           : value > bound ? condition->if_greater
                           : condition->if_equal;
}

static void sort_view(View *view, size_t column)
{
    double *values = allocate(view->count, sizeof *values);
    for (size_t i = 0; i < view->count; i++)
        values[i] = -cell_value(&view->sheet, view->rows[i], column);
    uint32_t *order = sorted_order(values, view->count, 1);
    size_t *sorted = allocate(view->count, sizeof *sorted);
    for (size_t i = 0; i < view->count; i++)
        sorted[i] = view->rows[order[i]];
    free(view->rows);
    view->rows = sorted;
    free(order);
    free(values);
}

View view_open(const Line *line)
{
    View view = {.sheet = read_optional_sheet(line->file)};
    if (view.sheet.rows == 0)
        return view;
    const char *where = line->settings[SETTING_WHERE], *sort = line->settings[SETTING_SORT];
    Condition condition = {0};
    if (where) {
        condition = parse_condition(&view.sheet, line, where);
        view_column(&view, line, condition.name);
    }
    view.rows = allocate(view.sheet.rows, sizeof *view.rows);
    for (size_t row = 0; row < view.sheet.rows; row++)
        if (!where || row_meets(&view.sheet, row, &condition))
            view.rows[view.count++] = row;
    if (sort)
        sort_view(&view, view_column(&view, line, text_of(sort)));
    return view;
}

void view_close(View *view)
{
    sheet_free(&view->sheet);
    free(view->rows);
}

static int decimals_written(Text number)
{
    if (memchr(number.bytes, 'e', number.length) || memchr(number.bytes, 'E', number.length))
        return MOST_DECIMALS;
    const char *point = memchr(number.bytes, '.', number.length);
    return point ? (int)MIN(number.bytes + number.length - point - 1, MOST_DECIMALS) : 0;
}

// Three digits of the largest value, and up to two more where all lie close together or near 0.
static int readable_decimals(double low, double high)
{
    double largest = fmax(fabs(low), fabs(high));
    if (largest == 0)
        return 0;
    double decimals = 2 - floor(log10(largest));
    if (largest < 0.01)
        decimals += 2;
    else if (high > low)
        decimals = fmin(fmax(decimals, 1 - floor(log10(high - low))), decimals + 2);
    return (int)fmax(0, fmin(decimals, MOST_DECIMALS));
}

int column_decimals(const Sheet *sheet, size_t column, const size_t *rows, size_t count)
{
    const char *name = sheet->header[column];
    if (holds_items(name) || holds_categories(name))
        return AS_TEXT;
    int decimals = AS_TEXT;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        Text cell = sheet_cell(sheet, rows[i], column);
        double value = 0;
        if (is_undefined(cell))
            continue;
        if (!parse_number(cell, '.', &value))
            return AS_TEXT;
        decimals = MAX(decimals, decimals_written(cell));
        low = fmin(low, value);
        high = fmax(high, value);
    }
    return decimals > FEW_DECIMALS ? readable_decimals(low, high) : decimals;
}

char *shown_cell(const Sheet *sheet, size_t row, size_t column, int decimals)
{
    Text cell = sheet_cell(sheet, row, column);
    double value = cell_value(sheet, row, column);
    // A whole number may be an id, such as 007, that no double holds.
    if (decimals == AS_TEXT || isnan(value) || (decimals == 0 && decimals_written(cell) == 0))
        return text_copy(cell);
    return format_string("%.*f", MIN(decimals, MOST_DECIMALS), value);
}
