#include "learned/bootstrap/runs_table.h"

#include "base/memory.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Runs runs;
    size_t run_capacity, row_capacity;
    uint32_t *category; // of each column after the first
    size_t width;
    size_t *last_run; // for each item, the number of runs when it was last seen
    size_t item_capacity;
} RunsReader;

static double *row_of(RunsReader *reader, size_t item)
{
    Matrix *run = &reader->runs.of[reader->runs.count - 1];
    if (item >= run->rows) {
        size_t rows = names_count(reader->runs.items);
        require_matrix_size(rows * reader->runs.count, run->columns);
        run->values = grow(run->values, &reader->row_capacity, rows, run->columns * sizeof(double));
        for (size_t cell = run->rows * run->columns; cell < rows * run->columns; cell++)
            run->values[cell] = NAN;
        run->rows = rows;
    }
    return matrix_row(run, item);
}

// At the header in this row or, without rows, at the table's own.
static void start_run(RunsReader *reader, const Table *table, const Rows *rows, size_t row)
{
    Runs *runs = &reader->runs;
    for (size_t column = 1; column < reader->width; column++) {
        Text name = rows ? cell_text(rows, row, column) : table_header(table, column);
        reader->category[column] = names_add(runs->categories, name);
        for (size_t earlier = 1; earlier < column; earlier++)
            if (reader->category[earlier] == reader->category[column])
                fail_at(table_file(table), 0, "two columns are called '%.*s'; rename one",
                        SHOWN(name));
    }
    runs->of = grow(runs->of, &reader->run_capacity, runs->count + 1, sizeof(Matrix));
    runs->of[runs->count++] = (Matrix){.columns = names_count(runs->categories)};
    reader->row_capacity = 0;
}

// An item may have the name of the id column, but hardly the categories as its values too.
static bool is_header(const RunsReader *reader, const Rows *rows, size_t row)
{
    return text_equal(cell_text(rows, row, 0), table_header(rows->table, 0)) &&
           names_find(reader->runs.categories, cell_text(rows, row, 1)) != NO_NAME;
}

static void take_values(RunsReader *reader, const Rows *rows, size_t row)
{
    size_t known = names_count(reader->runs.items);
    uint32_t item = cell_name(rows, row, 0, reader->runs.items);
    reader->last_run = grow(reader->last_run, &reader->item_capacity, item + 1, sizeof(size_t));
    if (item < known && reader->last_run[item] == reader->runs.count)
        fail_row(rows, row, "'%.*s' has a row already; start each run with its header",
                 SHOWN(cell_text(rows, row, 0)));
    reader->last_run[item] = reader->runs.count;

    double *values = row_of(reader, item);
    for (size_t column = 1; column < reader->width; column++)
        values[reader->category[column]] = cell_number_or_na(rows, row, column);
}

static void read_file(RunsReader *reader, const char *path, Reading how)
{
    Table *table =
        table_open(path, how, &(Layout){.kind = "ids and numbers", .keeps_repeated_header = true});
    reader->width = table_width(table);
    if (reader->width < 2)
        fail_at(table_file(table), 0, "there are no columns of numbers; give matrices");
    reader->category = reallocate(reader->category, reader->width, sizeof(uint32_t));
    start_run(reader, table, NULL, 0);
    for (const Rows *rows; (rows = table_next(table));)
        for (size_t row = 0; row < rows->count; row++)
            if (is_header(reader, rows, row))
                start_run(reader, table, rows, row);
            else
                take_values(reader, rows, row);
    table_close(table);
}

Runs read_runs(const char *const *paths, size_t count, const char *estimate_path, Reading how)
{
    RunsReader reader = {.runs = {.items = names_new(), .categories = names_new()}};
    // The estimate comes first, so that its items have the lowest numbers.
    if (estimate_path)
        read_file(&reader, estimate_path, how);
    if (reader.runs.count > 1)
        fail_at(estimate_path, 0, "there are several matrices; give the one from all the lists");
    for (size_t i = 0; i < count; i++)
        read_file(&reader, paths[i], how);
    if (estimate_path) {
        reader.runs.estimate = reader.runs.of[0];
        memmove(reader.runs.of, reader.runs.of + 1, --reader.runs.count * sizeof(Matrix));
    }
    free(reader.category);
    free(reader.last_run);
    return reader.runs;
}
