#include "plot/inputs.h"

#include "base/memory.h"
#include "base/sort.h"
#include "names/matcher.h"
#include "sniff/usual_names.h"
#include "tables/matrix_table.h"
#include "tsv/cells.h"
#include "tsv/source.h"

#include <stdlib.h>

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

size_t require_matrix_column(const Matrix *matrix, const char *name, const char *path)
{
    uint32_t column = names_find(matrix->column_names, text_of(name));
    if (column == NO_NAME)
        fail_at(source_name(path), 0, "there is no column `%s`; see kin-plot --help", name);
    return column;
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

// For tables that filters wrote, whose names are in normal form.
static uint32_t find_cell(const Rows *rows, size_t row, size_t column, const Names *names)
{
    return names_find(names, cell_text(rows, row, column));
}

Range *read_intervals(Figure *figure, const Request *request, const Matrix *matrix,
                      const Choice *rows, const Choice *columns)
{
    Range *intervals = allocate(rows->count * columns->count, sizeof *intervals);
    for (size_t i = 0; i < rows->count * columns->count; i++)
        intervals[i] = EMPTY_RANGE;
    if (!request->intervals)
        return intervals;
    // The table tells neither its level nor its number of runs, so none is claimed unless given.
    add_setting(figure, "interval",
                isnan(request->level)
                    ? "bootstrap interval"
                    : figure_string(figure, "%g%% interval", 100 * request->level));

    Table *table = table_open(request->intervals, request->reading, NULL);
    size_t item = require_column(table, "item", "kin-interval");
    size_t category = require_column(table, "category", "kin-interval");
    size_t low = require_column(table, "low", "kin-interval");
    size_t high = require_column(table, "high", "kin-interval");
    size_t found = 0;
    for (const Rows *batch; (batch = table_next(table));) {
        for (size_t i = 0; i < batch->count; i++) {
            size_t row = place_in(rows, find_cell(batch, i, item, matrix->row_names));
            if (row == rows->count)
                continue;
            size_t column = place_in(columns, find_cell(batch, i, category, matrix->column_names));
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

// Adds the items whose numbers, times `sign`, are least. Ties go by the order of the rows.
static void choose_least(Choice *choice, Table *table, size_t item, size_t number, double sign,
                         const Names *items, size_t most)
{
    struct {
        double key;
        uint32_t id;
    } *entries = NULL;
    size_t count = 0, capacity = 0, unknown = 0;
    Matcher matcher = {.names = items};
    for (const Rows *rows; (rows = table_next(table));) {
        entries = grow(entries, &capacity, count + rows->count, sizeof *entries);
        for (size_t i = 0; i < rows->count; i++) {
            entries[count].key = sign * cell_number_or_na(rows, i, number);
            char *name = cell_string(rows, i, item);
            entries[count].id = match_name(&matcher, text_of(name));
            free(name);
            unknown += entries[count].id == NO_NAME;
            count += entries[count].id != NO_NAME && !isnan(entries[count].key);
        }
    }
    if (count == 0)
        fail_at(table_file(table), 0, "none of its items is on the map; use the map's names");
    if (unknown)
        note_at(table_file(table), 0, "left out %zu row%s whose item is not on the map", unknown,
                plural(unknown));
    uint32_t *order = sorted_order(&entries->key, count, sizeof *entries / sizeof(double));
    for (size_t i = 0; i < count && choice->count < most; i++)
        choice_add(choice, entries[order[i]].id);
    free(order);
    free(entries);
    matcher_free(&matcher);
    table_close(table);
}

void choose_core(Choice *choice, const char *path, Reading how, const Names *items, size_t most)
{
    Table *table = table_open(path, how, NULL);
    size_t item = require_column(table, "item", "kin-top");
    choose_least(choice, table, item, require_column(table, "rank", "kin-top"), 1, items, most);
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
    choose_least(choice, table, table_column(table, 0), table_column(table, 1), -1, items, most);
}

double read_stress(const char *path, Reading how)
{
    Matrix stats = read_matrix(path, how);
    uint32_t row = names_find(stats.row_names, text_of("stress"));
    if (row == NO_NAME)
        fail_at(source_name(path), 0, "there is no row `stress`; give kin-mds's --stats file");
    double stress = matrix_row(&stats, row)[0];
    matrix_free(&stats);
    return stress;
}
