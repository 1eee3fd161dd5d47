#include "plot/inputs.h"

#include "base/memory.h"
#include "base/sort.h"
#include "names/matcher.h"
#include "sniff/usual_names.h"
#include "tables/matrix_table.h"
#include "tsv/cells.h"
#include "tsv/source.h"

// Squares of differences must stay finite.
#define LARGEST_DRAWN 1e100

Range matrix_range(const Matrix *matrix)
{
    Range range = EMPTY_RANGE;
    for (size_t i = 0; i < matrix->rows * matrix->columns; i++)
        range_include(&range, matrix->values[i]);
    return range;
}

Matrix read_drawable(const char *path, Reading how)
{
    Matrix matrix = read_matrix(path, how);
    Range range = matrix_range(&matrix);
    if (range.low > range.high)
        fail_at(source_name(path), 0, "every value is NA, so there is nothing to draw");
    if (range.low < -LARGEST_DRAWN || range.high > LARGEST_DRAWN)
        fail_at(source_name(path), 0, "values beyond %g cannot be drawn; scale them down",
                LARGEST_DRAWN);
    return matrix;
}

double require_value(const Matrix *matrix, Text row_name, Text column_name, const char *path)
{
    uint32_t row = names_find(matrix->row_names, row_name);
    uint32_t column = names_find(matrix->column_names, column_name);
    if (row == NO_NAME || column == NO_NAME)
        fail_at(source_name(path), 0, "there is no %s `%.*s`; see kin-plot --help",
                column == NO_NAME ? "column" : "row",
                SHOWN(column == NO_NAME ? column_name : row_name));
    return matrix_row(matrix, row)[column];
}

size_t require_column(const Table *table, const char *name, const char *writer)
{
    size_t column = table_find_column(table, name);
    if (column == NO_COLUMN)
        fail_at(table_file(table), 1, "there is no column `%s`; give a table from %s", name,
                writer);
    return column;
}

double cell_drawable(const Rows *rows, size_t row, size_t column)
{
    double value = cell_number(rows, row, column);
    if (fabs(value) > LARGEST_DRAWN)
        fail_row(rows, row, "%g cannot be drawn; scale the values down", value);
    return value;
}

Range *read_intervals(Figure *figure, const Request *request, const Matrix *matrix,
                      const Choice *rows, const Choice *columns, const char *place)
{
    Range *intervals = allocate(rows->count * columns->count, sizeof *intervals);
    for (size_t i = 0; i < rows->count * columns->count; i++)
        intervals[i] = EMPTY_RANGE;
    if (!request->intervals)
        return intervals;
    // The table tells neither its level nor its number of runs, so none is claimed unless given.
    const char *level = format_string("%g%%", 100 * request->level);
    add_caption(figure, "%s: its %s interval.", place, isnan(request->level) ? "bootstrap" : level);

    Table *table = table_open(request->intervals, request->reading, NULL);
    size_t item = require_column(table, "item", "kin-interval");
    size_t category = require_column(table, "category", "kin-interval");
    size_t low = require_column(table, "low", "kin-interval");
    size_t high = require_column(table, "high", "kin-interval");
    size_t found = 0;
    for (const Rows *batch; (batch = table_next(table));) {
        for (size_t i = 0; i < batch->count; i++) {
            size_t row = place_in(rows, names_find(matrix->row_names, cell_text(batch, i, item)));
            if (row == rows->count)
                continue;
            size_t column =
                place_in(columns, names_find(matrix->column_names, cell_text(batch, i, category)));
            if (column == columns->count || isnan(cell_number_or_na(batch, i, low)) ||
                isnan(cell_number_or_na(batch, i, high)))
                continue;
            Range interval = {cell_drawable(batch, i, low), cell_drawable(batch, i, high)};
            if (interval.low > interval.high)
                fail_row(batch, i, "low is above high; give a table from kin-interval");
            intervals[row * columns->count + column] = interval;
            found++;
        }
    }
    if (found == 0)
        note_at(table_file(table), 0, "holds no interval for what is drawn");
    table_close(table);
    return intervals;
}

// Adds the items in the order of their numbers. Ties go by the order of the rows.
static void choose_in_order(Choice *choice, Table *table, size_t item, size_t number,
                            uint32_t *order_of(const double *, size_t, size_t), const Names *items,
                            size_t most)
{
    struct {
        double number;
        uint32_t id;
    } *entries = NULL;
    size_t count = 0, capacity = 0, unknown = 0;
    Matcher matcher = {.names = items};
    for (const Rows *rows; (rows = table_next(table));) {
        entries = grow(entries, &capacity, count + rows->count, sizeof *entries);
        for (size_t i = 0; i < rows->count; i++) {
            entries[count].number = cell_number_or_na(rows, i, number);
            entries[count].id = match_name(&matcher, text_of(cell_string(rows, i, item)));
            unknown += entries[count].id == NO_NAME;
            count += entries[count].id != NO_NAME && !isnan(entries[count].number);
        }
    }
    if (count == 0)
        fail_at(table_file(table), 0, "none of its items is on the map; use the map's names");
    if (unknown)
        note_at(table_file(table), 0, "left out %zu row%s whose item is not on the map", unknown,
                plural(unknown));
    uint32_t *order = order_of(&entries->number, count, sizeof *entries / sizeof(double));
    for (size_t i = 0; i < count && choice->count < most; i++)
        choice_add(choice, entries[order[i]].id);
    table_close(table);
}

void choose_core(Choice *choice, const char *path, Reading how, const Names *items, size_t most)
{
    Table *table = table_open(path, how, NULL);
    size_t item = require_column(table, "item", "kin-top");
    size_t rank = require_column(table, "rank", "kin-top");
    choose_in_order(choice, table, item, rank, sorted_order, items, most);
}

void choose_popular(Choice *choice, const char *path, Reading how, const Names *items, size_t most)
{
    Layout layout = {
        .kind = "popularity",
        .roles = {{.name = "item", .usual = USUAL_LABELLED},
                  {"popularity", "popularity lists count plays tunebooks number", .numeric = true}},
        .known_items = items,
        .is_side_table = true,
    };
    Table *table = table_open(path, how, &layout);
    choose_in_order(choice, table, table_column(table, 0), table_column(table, 1), descending_order,
                    items, most);
}
