#include "tables/matrix_table.h"

#include "base/memory.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"
#include "tsv/numbers.h"
#include "tsv/source.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Matrix matrix;
    size_t capacity;
    Names *ids;
    size_t id_column, *source; // the table's column for each of the matrix
} MatrixReader;

static _Thread_local double *parsed; // the values in the rows that this thread is on

static void parse_rows(void *context, const Rows *rows)
{
    MatrixReader *reader = context;
    size_t columns = reader->matrix.columns;
    double *value = parsed = reallocate(parsed, rows->count * columns, sizeof *value);
    for (size_t row = 0; row < rows->count; row++)
        for (size_t column = 0; column < columns; column++)
            *value++ = cell_number_or_na(rows, row, reader->source[column]);
}

static void keep_rows(void *context, const Rows *rows)
{
    MatrixReader *reader = context;
    Matrix *matrix = &reader->matrix;
    uint32_t *ids = allocate(rows->count, sizeof *ids);
    column_names(rows, reader->id_column, reader->ids, ids);
    for (size_t row = 0; row < rows->count; row++)
        if (ids[row] != matrix->rows + row)
            fail_row(rows, row, "'%.*s' has a row already; a matrix has one row for each id",
                     SHOWN(cell_text(rows, row, reader->id_column)));
    free(ids);

    size_t total = matrix->rows + rows->count, row_bytes = matrix->columns * sizeof(double);
    require_matrix_size(total, matrix->columns);
    matrix->values = grow(matrix->values, &reader->capacity, total, row_bytes);
    memcpy(matrix_row(matrix, matrix->rows), parsed, rows->count * row_bytes);
    matrix->rows = total;
}

// The first column, unless that holds numbers without the name of an id and another holds words.
static size_t find_id_column(const Table *table)
{
    if (table_contents(table, 0) == HOLDS_NUMBERS &&
        !table_column_is_called(table, 0, USUAL_LABELLED))
        for (size_t column = 1; column < table_width(table); column++)
            if (table_contents(table, column) & HOLDS_WORDS &&
                table_column_is_called(table, column, USUAL_LABELLED))
                return column;
    return 0;
}

// Ids and the names of columns may be numbers, but so they also seem where they are missing.
static void check_header(const Table *table, size_t id_column)
{
    Text id = table_header(table, id_column);
    if (id.length == 0 || table_column_is_called(table, id_column, USUAL_IDS))
        return;
    if (table_contents(table, id_column) == HOLDS_NUMBERS)
        note_at(table_file(table), 0,
                "column '%.*s' is read as the ids; if it holds values, put ids before it",
                SHOWN(id));
    bool has_fraction = false;
    for (size_t column = 0; column < table_width(table); column++) {
        Text name = table_header(table, column);
        double value = 0;
        if (column == id_column || is_undefined(name))
            continue;
        if (!parse_number(name, '.', &value) && !parse_number(name, ',', &value))
            return;
        has_fraction |= value != floor(value);
    }
    if (has_fraction)
        fail_at(table_file(table), 0,
                "the first row holds numbers; a matrix starts with a header, so add one, or call "
                "its ids `item` if that is it");
    note_at(table_file(table), 0,
            "the row of '%.*s' is read as the header; if it is data, add a header", SHOWN(id));
}

static void find_columns(MatrixReader *reader, const Table *table)
{
    const char *file = table_file(table);
    if (text_is(table_header(table, 0), "item1") && text_is(table_header(table, 1), "item2"))
        fail_at(file, 0,
                "this looks like pairs, where a matrix is expected; pass it through "
                "kin-affinity first");
    size_t id_column = reader->id_column = find_id_column(table), count = 0;
    reader->source = allocate(table_width(table), sizeof *reader->source);
    Names *names = names_new();
    for (size_t column = 0; column < table_width(table); column++) {
        Text name = table_header(table, column);
        if (column == id_column || (name.length == 0 && !table_contents(table, column)))
            continue;
        if (name.length == 0 && column > 0)
            fail_at(file, 0, "column %zu has no name; add one to the header", column + 1);
        if (name.length == 0 || table_contents(table, column) == HOLDS_WORDS) {
            note_at(file, 0, "column '%s' holds %s, and is left out", name.bytes,
                    name.length ? "text" : "row numbers");
            continue;
        }
        if (names_add(names, name) != count)
            fail_at(file, 0,
                    "two columns are called '%.*s'; a matrix starts with a header of "
                    "different names",
                    SHOWN(name));
        reader->source[count++] = column;
    }
    if (count == 0)
        fail_at(file, 0, "there is no column of numbers; a matrix has an id column, then numbers");
    check_header(table, id_column);
    Text id_header = table_header(table, id_column);
    reader->matrix = (Matrix){0,           count, NULL,
                              reader->ids, names, id_header.length ? text_copy(id_header) : "item"};
}

static bool is_sum_of_others(const Matrix *matrix)
{
    // Most columns, since a sheet may also have one of means. One alone could be chance.
    size_t filled = 0, sums = 0;
    for (size_t column = 0; column < matrix->columns; column++) {
        double sum = 0, last = matrix_row(matrix, matrix->rows - 1)[column];
        for (size_t row = 0; row + 1 < matrix->rows; row++)
            sum += isnan(matrix_row(matrix, row)[column]) ? 0 : matrix_row(matrix, row)[column];
        filled += fabs(last) > 0;
        sums += last != 0 && fabs(sum - last) <= 1e-3 * fabs(last);
    }
    return 2 * sums > filled;
}

// A spreadsheet's row of sums would pass for an item. Filters write tabs, and there an item may be
// called Total Recall, or under a header of Kindred's anything at all.
static void refuse_total(const Matrix *matrix, const Table *table)
{
    Text name = names_get(matrix->row_names, matrix->rows - 1);
    bool is_called_so =
        is_usual_name("total grandtotal subtotal sum", name) ||
        (table_schema(table)->dialect.separator != '\t' && strcasestr(name.bytes, "total"));
    if (matrix->rows < 3 || !is_called_so || !is_sum_of_others(matrix))
        return;
    if (!table_is_own(table))
        fail_at(table_file(table), 0, "the last row, '%s', is the total of the others; remove it",
                name.bytes);
    note_at(table_file(table), 0,
            "the last row, '%s', is read as an item; if it is the total of the others, remove it",
            name.bytes);
}

Matrix matrix_of_table(Table *table)
{
    MatrixReader reader = {.ids = names_new()};
    find_columns(&reader, table);
    table_scan(table, parse_rows, keep_rows, &reader);
    free(reader.source);
    refuse_total(&reader.matrix, table);
    table_close(table);
    return reader.matrix;
}

Table *open_matrix(const char *path, Reading how)
{
    return table_open(path, how, &(Layout){.kind = "ids and numbers", .comes_from_filter = true});
}

Matrix read_matrix(const char *path, Reading how)
{
    return matrix_of_table(open_matrix(path, how));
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
