#include "tables/titles.h"

#include "base/memory.h"
#include "sniff/usual_names.h"
#include "tables/join.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <stdlib.h>

enum { ID, TITLE };

// In Instacart's `aisle_id,aisle` and the like, a category's bare name is its title.
#define ID_COLUMNS                                                                                 \
    "id " USUAL_THINGS " categoryid genreid labelid tagid aisleid departmentid classid"
#define TITLE_COLUMNS                                                                              \
    "title name movietitle primarytitle booktitle originaltitle " USUAL_THINGS " " USUAL_GENRES

// The titles as they are spelt in the file, where ids may share one.
typedef struct {
    Table *table;
    size_t id_column, title_column, without_id;
    Names *ids, *titles;
    uint32_t *title_of;
    size_t capacity;
} Listed;

// MovieLens and its like have no header: a number, the title, and then more.
static size_t find_title_column(const Table *table, size_t id_column)
{
    if (id_column != 0 || table_width(table) < 2 || table_header(table, 1).length > 0 ||
        table_contents(table, 0) != HOLDS_NUMBERS || !(table_contents(table, 1) & HOLDS_WORDS))
        table_fail_unassigned(table);
    return 1;
}

static Listed open_titles(const char *path, Reading how, const Names *known_ids)
{
    Layout layout = {
        .kind = "titles",
        .roles = {{"item", .usual = ID_COLUMNS}, {"title", .usual = TITLE_COLUMNS}},
        .columns = how.columns,
        .option = "--name-columns",
        .known_items = known_ids,
        .is_side_table = true,
        .may_lack_columns = true,
        .last_cell_takes_rest = how.columns != NULL,
    };
    Table *table = table_open(path, how, &layout);
    Listed listed = {table, table_column(table, ID), .title_column = table_column(table, TITLE)};
    if (listed.title_column == NO_COLUMN)
        listed.title_column = find_title_column(table, listed.id_column);
    return listed;
}

char *check_titles(const char *path, Reading how)
{
    Listed listed = open_titles(path, how, NULL);
    while (table_next(listed.table))
        continue;
    char *column = text_copy(untyped_name(table_header(listed.table, listed.title_column)));
    table_close(listed.table);
    return column;
}

static void add_rows(Listed *listed, const Rows *rows)
{
    uint32_t *chosen = allocate(rows->count, 3 * sizeof *chosen);
    uint32_t *ids = chosen + rows->count, *titles = ids + rows->count;
    size_t count = 0, known = names_count(listed->ids);
    for (uint32_t row = 0; row < rows->count; row++) {
        bool has_title = cell_text(rows, row, listed->title_column).length > 0;
        bool has_id = cell_text(rows, row, listed->id_column).length > 0;
        listed->without_id += has_title && !has_id;
        if (has_title && has_id)
            chosen[count++] = row;
    }
#pragma omp parallel sections if (count > 1000)
    {
        chosen_names(rows, listed->id_column, chosen, count, listed->ids, ids);
#pragma omp section
        chosen_names(rows, listed->title_column, chosen, count, listed->titles, titles);
    }
    listed->title_of = grow(listed->title_of, &listed->capacity, known + count, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == known)
            listed->title_of[known++] = titles[i];
        if (listed->title_of[ids[i]] != titles[i])
            fail_row(rows, chosen[i],
                     "'%.*s' already has the title '%.*s'; keep one of the two rows",
                     SHOWN(names_get(listed->ids, ids[i])),
                     SHOWN(names_get(listed->titles, listed->title_of[ids[i]])));
    }
    free(chosen);
}

static Names *distinct_titles(const Listed *listed)
{
    size_t count = names_count(listed->ids);
    size_t *uses = allocate(names_count(listed->titles), sizeof *uses);
    for (size_t id = 0; id < count; id++)
        uses[listed->title_of[id]]++;

    Names *distinct = names_new();
    Buffer name = {0};
    for (size_t id = 0; id < count; id++) {
        name.length = 0;
        buffer_add(&name, names_get(listed->titles, listed->title_of[id]));
        for (bool is_shared = uses[listed->title_of[id]] > 1; is_shared;) {
            buffer_add(&name, text_of(" ["));
            buffer_add(&name, names_get(listed->ids, id));
            buffer_add(&name, text_of("]"));
            is_shared = names_find(listed->titles, buffer_text(&name)) != NO_NAME ||
                        names_find(distinct, buffer_text(&name)) != NO_NAME;
        }
        names_add(distinct, buffer_text(&name));
    }
    free(name.bytes);
    free(uses);
    return distinct;
}

Titles read_titles(const char *path, Reading how, const Names *known_ids)
{
    Listed listed = open_titles(path, how, known_ids);
    listed.ids = names_new();
    listed.titles = names_new();
    names_reserve(listed.ids, known_ids ? names_count(known_ids) : 0);
    names_reserve(listed.titles, known_ids ? names_count(known_ids) : 0);
    listed.title_of = grow(NULL, &listed.capacity, 1, sizeof *listed.title_of);
    for (const Rows *rows = NULL; (rows = table_next(listed.table));)
        add_rows(&listed, rows);
    Titles titles = {table_file(listed.table), listed.ids, listed.titles};
    if (names_count(titles.from) == 0)
        fail_at(titles.file, 0, "no row has a title; check --name-columns");
    if (listed.without_id)
        note_at(titles.file, 0, "left out %zu row%s without an id", listed.without_id,
                plural(listed.without_id));
    if (names_count(listed.titles) < names_count(listed.ids)) {
        titles.to = distinct_titles(&listed);
        names_free(listed.titles);
    }
    table_close(listed.table);
    free(listed.title_of);
    return titles;
}

Text *find_titles(const Titles *titles, const Names *ids, bool may_miss)
{
    uint32_t *rows = match_ids(titles->file, ids, titles->from, may_miss, "--name-columns");
    size_t count = names_count(ids), size = names_count(titles->to);
    Text *titled = allocate(count, sizeof *titled);
    uint32_t *holder = memset(allocate(size, sizeof *holder), 0xff, size * sizeof *holder);
    for (uint32_t id = 0; id < count; id++) {
        titled[id] = rows[id] == NO_NAME ? names_get(ids, id) : names_get(titles->to, rows[id]);
        uint32_t title = rows[id] == NO_NAME ? names_find(titles->to, titled[id]) : rows[id];
        if (title == NO_NAME)
            continue;
        uint32_t other = holder[title];
        holder[title] = id;
        if (other == NO_NAME)
            continue;
        bool is_unlisted = names_find(titles->from, names_get(ids, id)) == NO_NAME;
        fail_at(
            titles->file, 0,
            "'%.*s' is not listed, and would share the name '%.*s' with '%.*s'; add a row for it",
            SHOWN(names_get(ids, is_unlisted ? id : other)), SHOWN(titled[id]),
            SHOWN(names_get(ids, is_unlisted ? other : id)));
    }
    free(rows);
    free(holder);
    return titled;
}

Names *titled_names(const Titles *titles, const Names *ids, bool may_miss)
{
    Text *titled = find_titles(titles, ids, may_miss);
    Names *names = names_new();
    for (size_t id = 0; id < names_count(ids); id++)
        names_add(names, titled[id]);
    free(titled);
    return names;
}
