#include "suggest/runs_table.h"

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
} Gathering;

static void start_run(Gathering *gathering)
{
    Runs *runs = &gathering->runs;
    runs->of = grow(runs->of, &gathering->run_capacity, runs->count + 1, sizeof(Matrix));
    runs->of[runs->count++] = (Matrix){.columns = names_count(runs->categories)};
    gathering->row_capacity = 0;
}

static double *row_of(Gathering *gathering, size_t item)
{
    Matrix *run = &gathering->runs.of[gathering->runs.count - 1];
    if (item >= run->rows) {
        size_t rows = names_count(gathering->runs.items);
        require_matrix_size(rows * gathering->runs.count, run->columns);
        run->values =
            grow(run->values, &gathering->row_capacity, rows, run->columns * sizeof(double));
        for (size_t cell = run->rows * run->columns; cell < rows * run->columns; cell++)
            run->values[cell] = NAN;
        run->rows = rows;
    }
    return matrix_row(run, item);
}

static void name_column(Gathering *gathering, const Table *table, size_t column, Text name)
{
    uint32_t category = gathering->category[column] = names_add(gathering->runs.categories, name);
    for (size_t earlier = 1; earlier < column; earlier++)
        if (gathering->category[earlier] == category)
            fail_at(table_file(table), 0, "two columns are called '%.*s'; rename one", SHOWN(name));
}

// An item may have the name of the id column, but hardly the categories as its values too.
static bool is_header(const Gathering *gathering, const Rows *rows, size_t row)
{
    return text_equal(cell_text(rows, row, 0), table_header(rows->table, 0)) &&
           names_find(gathering->runs.categories, cell_text(rows, row, 1)) != NO_NAME;
}

static void take_header(Gathering *gathering, const Rows *rows, size_t row)
{
    for (size_t column = 1; column < gathering->width; column++)
        name_column(gathering, rows->table, column, cell_text(rows, row, column));
    start_run(gathering);
}

static void take_values(Gathering *gathering, const Rows *rows, size_t row)
{
    size_t known = names_count(gathering->runs.items);
    uint32_t item = cell_name(rows, row, 0, gathering->runs.items);
    gathering->last_run =
        grow(gathering->last_run, &gathering->item_capacity, item + 1, sizeof(size_t));
    if (item < known && gathering->last_run[item] == gathering->runs.count)
        fail_row(rows, row, "'%.*s' has a row already; start each run with its header",
                 SHOWN(cell_text(rows, row, 0)));
    gathering->last_run[item] = gathering->runs.count;

    double *values = row_of(gathering, item);
    for (size_t column = 1; column < gathering->width; column++)
        values[gathering->category[column]] = cell_number_or_na(rows, row, column);
}

static void read_file(Gathering *gathering, const char *path, Reading how)
{
    Table *table =
        table_open(path, how, &(Layout){.kind = "ids and numbers", .keeps_repeated_header = true});
    gathering->width = table_width(table);
    if (gathering->width < 2)
        fail_at(table_file(table), 0, "there are no columns of numbers; give matrices");
    gathering->category = reallocate(gathering->category, gathering->width, sizeof(uint32_t));
    for (size_t column = 1; column < gathering->width; column++)
        name_column(gathering, table, column, table_header(table, column));

    start_run(gathering);
    for (const Rows *rows; (rows = table_next(table));)
        for (size_t row = 0; row < rows->count; row++)
            (is_header(gathering, rows, row) ? take_header : take_values)(gathering, rows, row);
    table_close(table);
}

Runs read_runs(const char *const *paths, size_t count, Reading how)
{
    Gathering gathering = {.runs = {.items = names_new(), .categories = names_new()}};
    for (size_t i = 0; i < count; i++)
        read_file(&gathering, paths[i], how);
    free(gathering.category);
    free(gathering.last_run);
    return gathering.runs;
}
