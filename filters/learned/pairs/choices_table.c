#include "learned/pairs/choices_table.h"

#include "base/memory.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <math.h>

enum { ITEM, CATEGORY, RANK, VALUE };

static const Layout LAYOUT = {
    .kind = "items and categories",
    .roles = {[ITEM] = {"item", USUAL_LABELLED, .need = ROLE_REQUIRED},
              [CATEGORY] = {"category", USUAL_GENRES, .need = ROLE_REQUIRED},
              [RANK] = {"rank", "rank", ROLE_ONLY_BY_NAME, .numeric = true},
              [VALUE] = {"value", "value", ROLE_ONLY_BY_NAME, .numeric = true}},
};

static double optional_number(const Rows *rows, size_t row, size_t role)
{
    size_t column = table_column(rows->table, role);
    return column == NO_COLUMN ? NAN : cell_number_or_na(rows, row, column);
}

Choices read_choices(const char *path, Reading how)
{
    Table *table = table_open(path, how, &LAYOUT);
    Choices choices = {0};
    size_t capacity = 0;
    for (const Rows *rows; (rows = table_next(table));) {
        choices.of = grow(choices.of, &capacity, choices.count + rows->count, sizeof(Choice));
        for (size_t row = 0; row < rows->count; row++)
            choices.of[choices.count++] =
                (Choice){cell_string(rows, row, table_column(table, ITEM)),
                         cell_string(rows, row, table_column(table, CATEGORY)),
                         optional_number(rows, row, RANK), optional_number(rows, row, VALUE)};
    }
    table_close(table);
    return choices;
}
