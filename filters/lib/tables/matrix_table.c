#include "tables/matrix_table.h"

#include "base/memory.h"
#include "base/threads.h"
#include "tables/cells.h"
#include "tables/source.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double *values;
    size_t capacity;
} Numbers;

typedef struct {
    Matrix matrix;
    size_t capacity;
    Names *ids;
    Numbers *parsed; // for each thread
} Gathering;

static void parse_rows(void *context, const Rows *rows)
{
    Gathering *gathering = context;
    size_t columns = gathering->matrix.columns;
    Numbers *parsed = &gathering->parsed[thread_index()];
    parsed->values = grow(parsed->values, &parsed->capacity, rows->count * columns, sizeof(double));
    for (size_t row = 0; row < rows->count; row++) {
        for (size_t column = 0; column < columns; column++)
            parsed->values[row * columns + column] = cell_number_or_na(rows, row, column + 1);
        for (size_t column = columns + 1; column < rows->stride; column++)
            if (cell_text(rows, row, column).length > 0)
                fail_row(rows, row, "column %zu has no name; add one to the header", column + 1);
    }
}

static void keep_rows(void *context, const Rows *rows)
{
    Gathering *gathering = context;
    Matrix *matrix = &gathering->matrix;
    for (size_t row = 0; row < rows->count; row++)
        if (cell_name(rows, row, 0, gathering->ids) != matrix->rows + row)
            fail_row(rows, row, "'%.*s' has a row already; a matrix has one row for each id",
                     SHOWN(cell_text(rows, row, 0)));

    size_t total = matrix->rows + rows->count, row_bytes = matrix->columns * sizeof(double);
    require_matrix_size(total, matrix->columns);
    matrix->values = grow(matrix->values, &gathering->capacity, total, row_bytes);
    memcpy(matrix_row(matrix, matrix->rows), gathering->parsed[thread_index()].values,
           rows->count * row_bytes);
    matrix->rows = total;
}

static Names *read_column_names(const Table *table)
{
    const char *file = table_file(table);
    size_t width = table_width(table);
    while (width > 1 && table_header(table, width - 1).length == 0)
        width--;
    if (width == 1)
        fail_at(file, 0, "there is only one column; a matrix has an id column, then numbers");
    if (text_is(table_header(table, 0), "item1") && text_is(table_header(table, 1), "item2"))
        fail_at(file, 0,
                "this looks like pairs, where a matrix is expected; pass it through "
                "kin-affinity first");

    Names *names = names_new();
    for (size_t column = 1; column < width; column++) {
        Text name = table_header(table, column);
        if (name.length == 0)
            fail_at(file, 0, "column %zu has no name; add one to the header", column + 1);
        if (names_add(names, name) != column - 1)
            fail_at(file, 0,
                    "two columns are called '%.*s'; a matrix starts with a header of "
                    "different names",
                    SHOWN(name));
    }
    return names;
}

Matrix read_matrix(const char *path)
{
    Table *table = table_open(path, &(Layout){.kind = "ids and numbers"});
    const Names *columns = read_column_names(table);
    Text id_header = table_header(table, 0);
    Gathering gathering = {
        .matrix = {.columns = names_count(columns),
                   .column_names = columns,
                   .id_header = id_header.length ? text_copy(id_header) : "item"},
        .ids = names_new(),
        .parsed = allocate(thread_count(), sizeof(Numbers)),
    };
    table_scan(table, parse_rows, keep_rows, &gathering);
    table_close(table);

    for (size_t thread = 0; thread < thread_count(); thread++)
        free(gathering.parsed[thread].values);
    free(gathering.parsed);
    gathering.matrix.row_names = gathering.ids;
    return gathering.matrix;
}

void require_no_na(const Matrix *matrix, const char *path)
{
    for (size_t row = 0; row < matrix->rows; row++)
        for (size_t column = 0; column < matrix->columns; column++)
            if (isnan(matrix_row(matrix, row)[column]))
                fail_at(source_name(path), 0,
                        "'%s' is NA in column '%s'; leave that row or column out with kin-select",
                        names_get(matrix->row_names, row).bytes,
                        names_get(matrix->column_names, column).bytes);
}

typedef struct {
    const Matrix *matrix;
    int decimals;
    size_t rows_per_task;
} Printing;

static void print_rows(void *context, size_t task, Writer *part)
{
    const Printing *printing = context;
    const Matrix *matrix = printing->matrix;
    size_t first = task * printing->rows_per_task;
    for (size_t row = first; row < MIN(first + printing->rows_per_task, matrix->rows); row++) {
        write_name(part, names_get(matrix->row_names, row));
        const double *values = matrix_row(matrix, row);
        for (size_t column = 0; column < matrix->columns; column++) {
            if (printing->decimals == ALL_DECIMALS)
                write_number(part, values[column]);
            else
                write_rounded(part, values[column], printing->decimals);
        }
        end_row(part);
    }
}

void write_matrix(Writer *writer, const Matrix *matrix, int decimals)
{
    enum { CELLS_PER_TASK = 1 << 13 };
    write_string(writer, matrix->id_header);
    for (size_t column = 0; column < matrix->columns; column++)
        write_name(writer, names_get(matrix->column_names, column));
    end_row(writer);

    Printing printing = {matrix, decimals, CELLS_PER_TASK / (matrix->columns + 1) + 1};
    size_t tasks = (matrix->rows + printing.rows_per_task - 1) / printing.rows_per_task;
    write_in_parallel(writer, tasks, print_rows, &printing);
}

void print_matrix(const Matrix *matrix)
{
    Writer *out = writer_open(NULL);
    write_matrix(out, matrix, ALL_DECIMALS);
    writer_close(out);
}
