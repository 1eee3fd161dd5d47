#include "report/view.h"

#include "base/memory.h"
#include "base/sort.h"
#include "tsv/cells.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

// Numbers with more decimals than this were not rounded for reading.
enum { FEW_DECIMALS = 4, MOST_DECIMALS = 12 };

static const Layout any_rows = {.kind = "rows", .may_be_empty = true};

bool has_contents(const char *path)
{
    struct stat status;
    return path && stat(path, &status) == 0 && status.st_size > 0;
}

const Sheet *shared_sheet(const char *path)
{
    static const Sheet no_rows;
    static struct Kept {
        char *path;
        Sheet sheet;
        struct Kept *next;
    } * kept;
    if (!has_contents(path))
        return &no_rows;
    for (const struct Kept *one = kept; one; one = one->next)
        if (strcmp(one->path, path) == 0)
            return &one->sheet;
    struct Kept *one = allocate(1, sizeof *one);
    one->path = text_copy(text_of(path));
    one->sheet = read_sheet(one->path, (Reading){0}, &any_rows);
    one->next = kept;
    kept = one;
    return &one->sheet;
}

typedef struct {
    Sheet sheet;
    const Names *names;
    size_t column;
} Wanted;

static void add_wanted_rows(void *context, const Rows *rows)
{
    Wanted *wanted = context;
    uint32_t *ids = allocate(rows->count, sizeof *ids);
    known_ids(rows, wanted->column, NULL, rows->count, wanted->names, ids);
    for (size_t row = 0; row < rows->count; row++) {
        Text name = cell_text(rows, row, wanted->column);
        if (name.length < cell_untrimmed(rows, row, wanted->column).length)
            ids[row] = names_find(wanted->names, name);
        if (ids[row] != NO_NAME)
            sheet_add_row(&wanted->sheet, rows, row);
    }
    free(ids);
}

Sheet read_rows_of(const Line *line, const Names *names)
{
    if (!has_contents(line->file))
        return (Sheet){0};
    Table *table = table_open(line->file, (Reading){0}, &any_rows);
    Wanted wanted = {sheet_for(table), names, 0};
    const char *by = line->settings[SETTING_BY];
    if (by)
        wanted.column = view_column(&(View){.sheet = &wanted.sheet}, line, text_of(by));
    table_scan(table, NULL, add_wanted_rows, &wanted);
    table_close(table);
    return wanted.sheet;
}

size_t view_column(const View *view, const Line *line, Text name)
{
    size_t column = sheet_column(view->sheet, name);
    if (column == NO_COLUMN)
        fail_at(line->outline, line->number, "%s has no column '%.*s'; check its header",
                view->sheet->file, SHOWN(name));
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
        values[i] = cell_value(view->sheet, view->rows[i], column);
    uint32_t *order = descending_order(values, view->count, 1);
    size_t *sorted = allocate(view->count, sizeof *sorted);
    for (size_t i = 0; i < view->count; i++)
        sorted[i] = view->rows[order[i]];
    free(view->rows);
    view->rows = sorted;
    free(order);
    free(values);
}

static void keep_rows(View *view, const Line *line, const char *where)
{
    if (!where)
        return;
    Condition condition = parse_condition(view->sheet, line, where);
    view_column(view, line, condition.name);
    size_t kept = 0;
    for (size_t i = 0; i < view->count; i++)
        if (row_meets(view->sheet, view->rows[i], &condition))
            view->rows[kept++] = view->rows[i];
    view->count = kept;
}

View view_of(const Sheet *sheet, const Line *line)
{
    View view = {.sheet = sheet};
    if (sheet->rows == 0)
        return view;
    view.rows = allocate(sheet->rows, sizeof *view.rows);
    for (; view.count < sheet->rows; view.count++)
        view.rows[view.count] = view.count;
    keep_rows(&view, line, line->settings[SETTING_WHERE]);
    keep_rows(&view, line, line->settings[SETTING_AND]);
    const char *sort = line->settings[SETTING_SORT];
    if (sort)
        sort_view(&view, view_column(&view, line, text_of(sort)));
    return view;
}

View view_open(const Line *line)
{
    return view_of(shared_sheet(line->file), line);
}

void view_close(View *view)
{
    free(view->rows);
}

static int decimals_written(Text number)
{
    if (text_has(number, 'e') || text_has(number, 'E'))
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

// Such as 007, or more digits than a double holds.
static bool is_id(Text number)
{
    return decimals_written(number) == 0 && number.length > 1 &&
           (number.bytes[0] == '0' || number.bytes[0] == '+' || number.length > DBL_DIG);
}

int column_decimals(const View *view, const Line *line, size_t column)
{
    const char *name = view->sheet->header[column];
    if (holds_items(name) || holds_categories(name))
        return AS_TEXT;
    int decimals = AS_TEXT;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < view->count; i++) {
        Text cell = sheet_cell(view->sheet, view->rows[i], column);
        double value = 0;
        if (is_undefined(cell))
            continue;
        if (!parse_number(cell, '.', &value) || is_id(cell))
            return AS_TEXT;
        decimals = MAX(decimals, decimals_written(cell));
        low = fmin(low, value);
        high = fmax(high, value);
    }
    if (decimals <= 0)
        return decimals;
    decimals = decimals > FEW_DECIMALS ? readable_decimals(low, high) : decimals;
    return (int)MIN(setting_count(line, SETTING_DECIMALS, (size_t)decimals), MOST_DECIMALS);
}

char *shown_cell(const Sheet *sheet, size_t row, size_t column, int decimals)
{
    Text cell = sheet_cell(sheet, row, column);
    double value = cell_value(sheet, row, column);
    return decimals == AS_TEXT || isnan(value) ? text_copy(cell)
                                               : format_string("%.*f", decimals, value);
}

// A title from the outline has _ for a space. A matrix's header holds the user's names.
static void add_column(Columns *columns, const View *view, const Line *line, size_t index,
                       Text title)
{
    if (index == NO_COLUMN || columns->count == MOST_COLUMNS)
        return;
    const char *name = view->sheet->header[index], *bar = line->settings[SETTING_BAR];
    Column column = {index, text_copy(title.bytes ? title : text_of(name)),
                     column_decimals(view, line, index), .has_bar = bar && strcmp(bar, name) == 0};
    for (char *space = column.title; title.bytes && (space = strchr(space, '_'));)
        *space = ' ';
    for (size_t i = 0; column.has_bar && i < view->count; i++)
        column.full = fmax(column.full, fabs(cell_value(view->sheet, view->rows[i], index)));
    column.full = setting_number(line, SETTING_FULL, column.full);
    columns->at[columns->count++] = column;
}

Columns choose_columns(const View *view, const Line *line, size_t hidden)
{
    Columns columns = {0};
    const char *chosen = line->settings[SETTING_COLUMNS];
    for (size_t index = 0; !chosen && index < view->sheet->width; index++)
        if (index != hidden)
            add_column(&columns, view, line, index, (Text){0});
    for (Text rest = chosen ? text_of(chosen) : (Text){0}, title, name;
         text_split(&rest, ',', &title);) {
        text_split(&title, ':', &name);
        add_column(&columns, view, line, sheet_column(view->sheet, name),
                   title.bytes ? title : name);
    }
    return columns;
}

void columns_free(Columns *columns)
{
    for (size_t i = 0; i < columns->count; i++)
        free(columns->at[i].title);
}

const char *text_kind(const char *column_name)
{
    return holds_items(column_name) ? "item" : holds_categories(column_name) ? "category" : "text";
}
