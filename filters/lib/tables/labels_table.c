#include "tables/labels_table.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "names/matcher.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <stdlib.h>

enum { ITEM, CATEGORY };

// The labels as the file has them: `item << 32 | spelling`.
typedef struct {
    const char *file;
    Names *items, *spellings;
    uint64_t *entries;
    size_t count, capacity;
} Listed;

static bool names_no_category(Text name)
{
    static const char *const spellings[] = {
        "", "(no genres listed)", "NA", "N/A", "#N/A", "NULL", "null", "NaN", "nan", "<NA>", "\\N"};
    for (size_t i = 0; i < LENGTH(spellings); i++)
        if (text_is(name, spellings[i]))
            return true;
    return false;
}

static void add_row(Listed *listed, const Rows *rows, size_t row)
{
    uint64_t item = cell_name(rows, row, table_column(rows->table, ITEM), listed->items);
    char *cell = cell_string(rows, row, table_column(rows->table, CATEGORY));
    for (Text rest = text_of(cell), name; text_split(&rest, '|', &name);) {
        name = text_trim(name);
        if (name.length > MAX_NAME_BYTES)
            fail_row(rows, row, "a category is longer than %d bytes; check --label-columns",
                     MAX_NAME_BYTES);
        if (names_no_category(name))
            continue;
        listed->entries =
            grow(listed->entries, &listed->capacity, listed->count + 1, sizeof *listed->entries);
        listed->entries[listed->count++] = item << 32 | names_add(listed->spellings, name);
    }
    free(cell);
}

static Listed read_listed(const char *path, Reading how, const Names *items)
{
    Layout layout = {
        .kind = "labels",
        .roles = {{"item", .usual = USUAL_LABELLED}, {"category", .usual = USUAL_CATEGORIES}},
        .columns = how.columns,
        .option = "--label-columns",
        .known_items = items,
        .is_side_table = true,
    };
    Table *table = table_open(path, how, &layout);
    Listed listed = {table_file(table), names_new(), .spellings = names_new()};
    for (const Rows *rows = table_next(table); rows; rows = table_next(table))
        for (size_t row = 0; row < rows->count; row++)
            add_row(&listed, rows, row);
    table_close(table);
    if (listed.count == 0)
        fail_at(listed.file, 0, "no row has a category; check --label-columns");
    return listed;
}

// Spellings that differ only in case are one category, under the commonest of them.
static void unify_spellings(Listed *listed)
{
    size_t count = names_count(listed->spellings);
    size_t *uses = allocate(count, sizeof *uses);
    for (size_t i = 0; i < listed->count; i++)
        uses[(uint32_t)listed->entries[i]]++;

    Names *folded = names_new();
    uint32_t *order = names_order(listed->spellings);
    uint32_t *group = allocate(count, sizeof *group), *chosen = allocate(count, sizeof *chosen);
    for (size_t i = 0; i < count; i++) {
        uint32_t spelling = order[i];
        char *name = folded_name(names_get(listed->spellings, spelling));
        size_t before = names_count(folded);
        group[spelling] = names_add(folded, text_of(name));
        if (group[spelling] == before || uses[spelling] > uses[chosen[group[spelling]]])
            chosen[group[spelling]] = spelling;
        free(name);
    }
    for (uint64_t *entry = listed->entries; entry < listed->entries + listed->count; entry++)
        *entry = *entry >> 32 << 32 | chosen[group[(uint32_t)*entry]];
    names_free(folded);
    free(uses);
    free(order);
    free(group);
    free(chosen);
}

// Renumbers the entries' items, dropping those that match none. Returns how many names those were.
static size_t match_items(Listed *listed, const Names *items)
{
    Matcher matcher = {.names = items};
    size_t count = names_count(listed->items), unmatched = 0, kept = 0;
    uint32_t *match = allocate(count, sizeof *match);
    for (size_t id = 0; id < count; id++) {
        Text name = names_get(listed->items, id);
        match[id] = match_name(&matcher, name);
        // An item that the labels spell exactly is not also meant by another spelling.
        if (match[id] != NO_NAME) {
            uint32_t exact = names_find(listed->items, names_get(items, match[id]));
            match[id] = exact == NO_NAME || exact == id ? match[id] : NO_NAME;
        }
        unmatched += match[id] == NO_NAME;
    }
    for (const uint64_t *entry = listed->entries; entry < listed->entries + listed->count; entry++)
        if (match[*entry >> 32] != NO_NAME)
            listed->entries[kept++] = (uint64_t)match[*entry >> 32] << 32 | (uint32_t)*entry;
    listed->count = kept;
    matcher_free(&matcher);
    free(match);
    return unmatched;
}

static void summarise(const Labels *labels, const char *file, size_t unmatched)
{
    size_t items = names_count(labels->items), labelled = 0;
    size_t categories = names_count(labels->categories);
    for (size_t item = 0; item < items; item++)
        labelled += labels_count(labels, item) > 0;
    note_at(file, 0,
            "%zu of %zu items have a label, in %zu categor%s; %zu name%s in the labels "
            "match%s no item",
            labelled, items, categories, categories == 1 ? "y" : "ies", unmatched,
            plural(unmatched), unmatched == 1 ? "es" : "");
}

static Labels read_matched(const char *path, Reading how, const Names *items, size_t min_size,
                           size_t most_categories)
{
    Listed listed = read_listed(path, how, items);
    unify_spellings(&listed);
    size_t unmatched = items ? match_items(&listed, items) : 0;
    if (listed.count == 0)
        fail_at(listed.file, 0,
                "no label matches any item: the labels are for names such as '%s', the items have "
                "names such as '%s'; check --label-columns, and whether two files are swapped",
                names_get(listed.items, 0).bytes, names_get(items, 0).bytes);

    Labels labels = labels_from_entries(items ? items : listed.items, listed.spellings,
                                        listed.entries, listed.count, min_size);
    size_t categories = names_count(labels.categories);
    if (categories == 0)
        fail_at(listed.file, 0, "no category has %zu items; lower --min-size", min_size);
    if (categories > most_categories)
        fail_at(listed.file, 0,
                "%zu categories are past the limit of %zu; check --label-columns, "
                "or raise --min-size",
                categories, most_categories);
    if (items) {
        summarise(&labels, listed.file, unmatched);
        names_free(listed.items);
    }
    names_free(listed.spellings);
    free(listed.entries);
    return labels;
}

Labels read_labels(const char *path, Reading how, const Names *items, size_t min_size)
{
    return read_matched(path, how, items, min_size, MAX_CATEGORIES);
}

Labels read_groups(const char *path, Reading how, const Names *items)
{
    return read_matched(path, how, items, 1, MAX_NAMES);
}
