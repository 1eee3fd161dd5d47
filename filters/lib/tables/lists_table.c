#include "tables/lists_table.h"

#include "base/memory.h"
#include "names/matcher.h"
#include "tables/join.h"
#include "tables/labels_table.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <math.h>
#include <stdlib.h>

enum { ITEM, LISTS };

double *read_item_lists(const char *path, const Names *items)
{
    double *lists = allocate(names_count(items), sizeof *lists);
    for (size_t item = 0; item < names_count(items); item++)
        lists[item] = NAN;
    if (!path)
        return lists;
    Layout layout = {
        .kind = "items and their numbers of lists",
        .roles = {{"item", .usual = "item"}, {"lists", .usual = "lists", .numeric = true}},
        .known_items = items,
        .is_side_table = true,
    };
    Table *table = table_open(path, (Reading){0}, &layout);
    Names *listed = names_new();
    size_t capacity = 0;
    double *counts = grow(NULL, &capacity, 1, sizeof *counts);
    for (const Rows *rows = NULL; (rows = table_next(table));) {
        counts = grow(counts, &capacity, names_count(listed) + rows->count, sizeof *counts);
        uint32_t *ids = allocate(rows->count, sizeof *ids);
        column_names(rows, table_column(table, ITEM), listed, ids);
        for (size_t row = 0; row < rows->count; row++)
            counts[ids[row]] = cell_number_or_na(rows, row, table_column(table, LISTS));
        free(ids);
    }
    uint32_t *matches = match_ids(table_file(table), items, listed, false, "--lists");
    for (size_t item = 0; item < names_count(items); item++)
        lists[item] = matches[item] == NO_NAME ? 0 : MAX(0, counts[matches[item]]); // keeps NAN
    table_close(table);
    names_free(listed);
    free(counts);
    free(matches);
    return lists;
}

bool *may_be_core(const char *path, const Names *items, size_t wanted)
{
    size_t count = names_count(items);
    double *lists = read_item_lists(path, items);
    bool *allowed = allocate(count, sizeof *allowed);
    int bar = ENOUGH_LISTS + 1;
    for (size_t passing = 0; passing < MIN(wanted, (count + 3) / 4);) {
        bar--;
        passing = 0;
        for (size_t item = 0; item < count; item++)
            passing += allowed[item] = !(lists[item] < bar);
    }
    if (bar < ENOUGH_LISTS)
        note("few items are in %d lists, so a core may rest on as few as %d", ENOUGH_LISTS,
             MAX(bar, 1));
    free(lists);
    return allowed;
}

bool *read_predicted(const char *path, const Names *categories)
{
    Layout layout = {.kind = "evaluated categories",
                     .roles = {{"category", .usual = "category"},
                               {"predicted", "predicted", .need = ROLE_ONLY_BY_NAME}}};
    Table *table = table_open(path, (Reading){0}, &layout);
    size_t name = table_column(table, 0), verdict = table_column(table, 1);
    if (verdict == NO_COLUMN)
        fail_at(table_file(table), 0,
                "there is no column 'predicted'; give kin-suggest's evaluation");
    bool *is_predicted = allocate(names_count(categories), sizeof *is_predicted);
    for (const Rows *rows; (rows = table_next(table));) {
        for (size_t row = 0; row < rows->count; row++) {
            uint32_t category = names_find(categories, cell_text(rows, row, name));
            if (category != NO_NAME)
                is_predicted[category] = text_equal(cell_text(rows, row, verdict), text_of("yes"));
        }
    }
    table_close(table);
    return is_predicted;
}

Labels read_column_labels(const char *path, Reading how, const Matrix *matrix)
{
    Labels read = read_labels(path, how, matrix->row_names, 1);
    uint32_t *columns = match_names(read.categories, matrix->column_names);
    Labels result = {read.items, matrix->column_names, allocate(matrix->columns, sizeof(size_t)),
                     allocate(matrix->rows + 1, sizeof(size_t)),
                     allocate(read.start[matrix->rows], sizeof(uint32_t))};
    for (size_t item = 0, kept = 0; item < matrix->rows; item++) {
        for (size_t i = 0; i < labels_count(&read, item); i++) {
            uint32_t column = columns[labels_of(&read, item)[i]];
            if (column != NO_NAME) {
                result.category[kept++] = column;
                result.sizes[column]++;
            }
        }
        result.start[item + 1] = kept;
    }
    if (result.start[matrix->rows] == 0)
        fail_at(
            path, 0,
            "no column is one of the labels, such as '%.*s'; give the labels that made the matrix",
            SHOWN(names_get(read.categories, 0)));
    free(columns);
    free(read.sizes);
    free(read.start);
    free(read.category);
    return result;
}

void keep_labelled_cells(Matrix *matrix, const Labels *labels)
{
    for (size_t item = 0; item < matrix->rows; item++)
        for (size_t category = 0; category < matrix->columns; category++)
            if (!labels_has(labels, item, category))
                matrix_row(matrix, item)[category] = NAN;
}
