#include "tables/item_sets_table.h"

#include "base/memory.h"
#include "base/sort.h"
#include "names/matcher.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <math.h>
#include <stdlib.h>

enum { ITEM, LIST, RATING, COUNT };

// A new array of the id for each of the names that were read, or NO_NAME.
static uint32_t *find_items(const char *file, const Names *read, const Names *ids,
                            const Names *titles)
{
    Matcher by_id = {.names = ids}, by_title = {.names = titles};
    uint32_t *found = allocate(names_count(read), sizeof *found);
    size_t missing = 0, example = 0;
    for (size_t i = 0; i < names_count(read); i++) {
        found[i] = match_name(&by_id, names_get(read, i));
        if (found[i] == NO_NAME && titles != ids)
            found[i] = match_name(&by_title, names_get(read, i));
        if (found[i] == NO_NAME && missing++ == 0)
            example = i;
    }
    if (missing == names_count(read))
        fail_at(file, 0, "none of its items, such as '%.*s', is in the pairs; check the column",
                SHOWN(names_get(read, example)));
    if (missing > 0)
        note_at(file, 0, "left out: %zu of %zu items that are not in the pairs, such as '%.*s'",
                missing, names_count(read), SHOWN(names_get(read, example)));
    matcher_free(&by_id);
    matcher_free(&by_title);
    return found;
}

static double value_of(const Table *table, const Rows *rows, size_t row, size_t role)
{
    size_t column = table_column(table, role);
    return column == NO_COLUMN ? NAN : cell_number_or_na(rows, row, column);
}

// Half of 1, 5, 10 or 100, whichever the ratings first fit under.
static double middle_of_scale(const double *ratings, size_t count)
{
    double highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = fmax(highest, ratings[i]);
    return highest <= 1 ? 0.5 : highest <= 5 ? 2.5 : highest <= 10 ? 5 : 50;
}

ItemSets read_item_sets(const char *path, Reading how, const Names *ids, const Names *titles,
                        const Names **lists)
{
    Layout layout = {
        .kind = "items",
        .roles = {{"item", .usual = USUAL_LABELLED},
                  {"list", USUAL_LISTS, .need = ROLE_ONLY_BY_NAME},
                  {"rating", USUAL_RATINGS, ROLE_ONLY_BY_NAME, .numeric = true},
                  {"count", USUAL_COUNTS, ROLE_ONLY_BY_NAME, .numeric = true}},
        .columns = how.columns,
        .option = "--item-columns",
        .known_items = ids,
        .is_side_table = true,
    };
    Table *table = table_open(path, how, &layout);
    size_t item_column = table_column(table, ITEM), list_column = table_column(table, LIST);
    Names *read = names_new(), *list_names = lists && list_column != NO_COLUMN ? names_new() : NULL;
    uint64_t *entries = NULL;
    double *ratings = NULL; // a row that counts 0 or less is rated 0
    size_t count = 0, capacity = 0, rating_capacity = 0;
    for (const Rows *rows = table_next(table); rows; rows = table_next(table)) {
        entries = grow(entries, &capacity, count + rows->count, sizeof *entries);
        ratings = grow(ratings, &rating_capacity, count + rows->count, sizeof *ratings);
        for (size_t row = 0; row < rows->count; row++) {
            ratings[count] = !lists ? NAN
                             : value_of(table, rows, row, COUNT) <= 0
                                 ? 0
                                 : value_of(table, rows, row, RATING);
            uint64_t list = list_names ? cell_name(rows, row, list_column, list_names) : 0;
            entries[count++] = list << 32 | cell_name(rows, row, item_column, read);
        }
    }
    uint32_t *found = find_items(table_file(table), read, ids, titles);
    double middle = middle_of_scale(ratings, count);
    size_t kept = 0, disliked = 0;
    for (size_t i = 0; i < count; i++) {
        disliked += ratings[i] <= middle;
        if (found[(uint32_t)entries[i]] != NO_NAME && !(ratings[i] <= middle))
            entries[kept++] = (entries[i] & HIGH_HALF) | found[(uint32_t)entries[i]];
    }
    if (disliked)
        note_at(table_file(table), 0,
                "left out: %zu of %zu rows with a rating of %g or less, or a count of 0", disliked,
                count, middle);
    table_close(table);

    size_t set_count = list_names ? names_count(list_names) : 1;
    ItemSets sets = item_sets_of(entries, kept, set_count, names_count(ids));
    if (lists)
        *lists = list_names;
    names_free(read);
    free(found);
    free(entries);
    free(ratings);
    return sets;
}

ItemSets typed_item_set(const char *const *typed, size_t count, const Names *ids,
                        const Names *titles)
{
    uint64_t *entries = allocate(count, sizeof *entries);
    for (size_t i = 0; i < count; i++)
        entries[i] = require_item(ids, titles, typed[i]);
    ItemSets set = item_sets_of(entries, count, 1, names_count(ids));
    free(entries);
    return set;
}
