#include "tables/lists_table.h"

#include "base/memory.h"
#include "tables/join.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <stdlib.h>

enum { ITEM, LISTS };
enum { CORE_LISTS = 5 };

double *read_item_lists(const char *path, const Names *items)
{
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
    double *lists = allocate(names_count(items), sizeof *lists);
    for (size_t item = 0; item < names_count(items); item++)
        if (matches[item] != NO_NAME && counts[matches[item]] > 0)
            lists[item] = counts[matches[item]];
    table_close(table);
    names_free(listed);
    free(counts);
    free(matches);
    return lists;
}

bool *may_be_core(const double *lists, size_t count, size_t wanted)
{
    bool *allowed = allocate(count, sizeof *allowed);
    int bar = CORE_LISTS + 1;
    for (size_t passing = 0; passing < MIN(wanted, (count + 3) / 4);) {
        bar--;
        passing = 0;
        for (size_t item = 0; item < count; item++)
            passing += allowed[item] = lists[item] >= bar;
    }
    if (bar < CORE_LISTS)
        note("few items are in %d lists, so a core may rest on as few as %d", CORE_LISTS,
             MAX(bar, 1));
    return allowed;
}
