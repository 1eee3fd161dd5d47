#include "algebra/ranking.h"
#include "base/memory.h"
#include "cli/shared_options.h"
#include "names/matcher.h"
#include "tables/lists_table.h"
#include "tables/matrix_table.h"

#include <stdlib.h>

enum { PER_CATEGORY, PER_ITEM, PER_PAIR };
enum { VALUES_PER_TASK = 1 << 16 };

static size_t number = 5;
static int per = PER_CATEGORY;
static bool lowest;
static Strings items, categories;
static const char *lists_path, *evaluation_path;

static const Program program = {
    .name = "kin-top",
    .summary = "list the highest values of each column of a matrix",
    .operands = "[FILE]",
    .reads = "a matrix, such as kin-centrality's",
    .writes = "category rank item value",
    .details = "--per item writes item rank category value: each row's highest columns. --per pair "
               "writes rank category1 category2 value: the highest cells above the diagonal of a "
               "matrix such as kin-correlate's. Ties are broken by name, and NA is passed over.",
    .example = "kin-top --category Jazz -n 10 centrality.tsv",
    .options =
        (const Option[]){
            {"number", 'n', "N", .count = &number, .least = 1, .help = "how many to list"},
            {"per", .value = "category|item|pair", .choice = &per,
             .help = "what to make lists for"},
            {"lowest", .flag = &lowest, .help = "list the lowest values instead"},
            {"item", .value = "NAME", .texts = &items, .help = "look only at this row"},
            {"category", .value = "NAME", .texts = &categories, .help = "look only at this column"},
            {"lists", .value = "FILE", .text = &lists_path,
             .help = "a table with the columns item and lists; pass over items in fewer than 5"},
            {"evaluation", .value = "FILE", .text = &evaluation_path,
             .help = "kin-suggest's; pass over the categories that are not predicted"},
            {"labels", 'l', "FILE", .text = &given.labels,
             .help = "list an item only under the categories that it has in this table"},
            NAMES_OPTIONS,
            ENCODING_OPTION,
            {0},
        },
};

// The rows or the columns that take part.
typedef struct {
    const Names *names;
    uint32_t *ids;
    size_t count, stride;
} Axis;

// For the rows, `names` are the titles of `item_ids`.
static Axis axis_of(const Names *names, size_t stride, Strings typed, const Names *item_ids,
                    bool by_name)
{
    size_t size = names_count(names);
    Axis axis = {names, allocate(size, sizeof *axis.ids), 0, stride};
    bool *chosen = allocate(size, sizeof *chosen);
    for (size_t i = 0; i < (typed.count ? typed.count : size); i++) {
        uint32_t id = !typed.count ? (uint32_t)i
                      : item_ids   ? require_item(item_ids, names, typed.values[i])
                                   : require_name(names, typed.values[i], "category");
        if (!chosen[id])
            axis.ids[axis.count++] = id;
        chosen[id] = true;
    }
    if (by_name) {
        uint32_t *order = names_order(names);
        for (size_t i = 0, kept = 0; i < size; i++)
            if (chosen[order[i]])
                axis.ids[kept++] = order[i];
        free(order);
    }
    free(chosen);
    return axis;
}

// Frees `allowed`.
static void narrow(Axis *axis, bool *allowed)
{
    size_t kept = 0;
    for (size_t i = 0; i < axis->count; i++)
        if (allowed[axis->ids[i]])
            axis->ids[kept++] = axis->ids[i];
    axis->count = kept;
    free(allowed);
}

typedef struct {
    const double *values;
    Axis lists, entries;
    size_t lists_per_task;
} Listing;

static void write_value(Writer *out, double value)
{
    write_number(out, lowest ? -value : value);
    end_row(out);
}

static void write_lists(void *context, size_t task, Writer *out)
{
    const Listing *listing = context;
    const Axis *lists = &listing->lists, *entries = &listing->entries;
    Ranked *best = allocate(MIN(number, entries->count), sizeof *best);
    size_t end = MIN((task + 1) * listing->lists_per_task, lists->count);
    for (size_t i = task * listing->lists_per_task; i < end; i++) {
        size_t found = highest_values(listing->values + lists->ids[i] * lists->stride,
                                      entries->stride, entries->ids, entries->count, number, best);
        for (size_t rank = 0; rank < found; rank++) {
            write_name(out, names_get(lists->names, lists->ids[i]));
            write_count(out, rank + 1);
            write_name(out, names_get(entries->names, best[rank].index));
            write_value(out, best[rank].value);
        }
    }
    free(best);
}

static void write_pairs(Writer *out, const Matrix *matrix, Axis columns)
{
    size_t size = MAX(matrix->columns, 1), count = 0;
    for (size_t i = 0; i < size; i++)
        if (matrix->rows != size ||
            !text_equal(names_get(matrix->row_names, i), names_get(columns.names, i)))
            fail("--per pair needs the same names on rows and columns; try kin-correlate first");

    uint32_t *cells = allocate(columns.count * columns.count / 2, sizeof *cells);
    for (size_t a = 0; a < columns.count; a++)
        for (size_t b = a + 1; b < columns.count; b++)
            cells[count++] = (uint32_t)(columns.ids[a] * size + columns.ids[b]);
    Ranked *best = allocate(MIN(number, count), sizeof *best);
    size_t found = highest_values(matrix->values, 1, cells, count, number, best);

    write_header(out, "rank category1 category2 value");
    for (size_t rank = 0; rank < found; rank++) {
        write_count(out, rank + 1);
        write_name(out, names_get(columns.names, best[rank].index / size));
        write_name(out, names_get(columns.names, best[rank].index % size));
        write_value(out, best[rank].value);
    }
}

int main(int argc, char **argv)
{
    const char *path = input_file(parse_arguments(&program, argc, argv), 0);
    if (per == PER_PAIR && (items.count > 0 || lists_path || given.labels))
        fail_usage("--per pair has no items; choose with --category");
    Matrix matrix = read_matrix(path, main_reading());
    Labels labels = {0};
    if (given.labels) {
        labels = read_column_labels(given.labels, label_reading(), &matrix);
        keep_labelled_cells(&matrix, &labels);
    }
    for (size_t i = 0; lowest && i < matrix.rows * matrix.columns; i++)
        matrix.values[i] = -matrix.values[i];
    Axis rows = axis_of(given_titles(matrix.row_names), matrix.columns, items, matrix.row_names,
                        per == PER_CATEGORY);
    Axis columns = axis_of(matrix.column_names, 1, categories, NULL, per != PER_CATEGORY);
    if (lists_path)
        narrow(&rows, may_be_core(lists_path, matrix.row_names,
                                  MIN(number, matrix.rows) * matrix.columns));
    if (evaluation_path)
        narrow(&columns, read_predicted(evaluation_path, matrix.column_names));

    Writer *out = writer_open(NULL);
    if (per == PER_PAIR) {
        write_pairs(out, &matrix, columns);
    } else {
        Listing listing = per == PER_ITEM ? (Listing){matrix.values, rows, columns, 0}
                                          : (Listing){matrix.values, columns, rows, 0};
        listing.lists_per_task = VALUES_PER_TASK / MAX(listing.entries.count, 1) + 1;
        write_header(out,
                     per == PER_ITEM ? "item rank category value" : "category rank item value");
        write_in_parallel(out, listing.lists.count / listing.lists_per_task + 1, write_lists,
                          &listing);
    }
    writer_close(out);
    return 0;
}
