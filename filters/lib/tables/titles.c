#include "tables/titles.h"

#include "base/memory.h"
#include "sniff/usual_names.h"
#include "tables/join.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <stdlib.h>

enum { ID, TITLE };

#define USUAL_TITLED USUAL_THINGS " " USUAL_GENRES

// The titles as they are spelt in the file, where ids may share one.
typedef struct {
    Names *ids, *titles;
    uint32_t *title_of;
    size_t capacity;
} Listed;

static void add_row(Listed *listed, const Rows *rows, size_t row)
{
    size_t column = table_column(rows->table, TITLE), known = names_count(listed->ids);
    if (cell_text(rows, row, column).length == 0)
        return;
    uint32_t id = cell_name(rows, row, table_column(rows->table, ID), listed->ids);
    uint32_t title = cell_name(rows, row, column, listed->titles);
    if (id < known && listed->title_of[id] != title)
        fail_row(rows, row, "'%.*s' already has the title '%.*s'; keep one of the two rows",
                 SHOWN(names_get(listed->ids, id)),
                 SHOWN(names_get(listed->titles, listed->title_of[id])));
    listed->title_of = grow(listed->title_of, &listed->capacity, id + 1, sizeof(uint32_t));
    listed->title_of[id] = title;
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
    Layout layout = {
        .kind = "titles",
        .roles = {{"item", .usual = "id " USUAL_TITLED},
                  {"title", .usual = "title name " USUAL_TITLED}},
        .columns = how.columns,
        .option = "--name-columns",
        .known_items = known_ids,
        .is_side_table = true,
        .last_cell_takes_rest = how.columns != NULL,
    };
    Table *table = table_open(path, how, &layout);
    Listed listed = {names_new(), names_new(), allocate(1, sizeof(uint32_t)), 1};
    for (const Rows *rows = NULL; (rows = table_next(table));)
        for (size_t row = 0; row < rows->count; row++)
            add_row(&listed, rows, row);
    Titles titles = {table_file(table), listed.ids, distinct_titles(&listed)};
    if (names_count(titles.from) == 0)
        fail_at(titles.file, 0, "no row has a title; check --name-columns");
    table_close(table);
    names_free(listed.titles);
    free(listed.title_of);
    return titles;
}

Names *titled_names(const Titles *titles, const Names *ids, bool may_miss)
{
    uint32_t *rows = match_ids(titles->file, ids, titles->from, may_miss, "--name-columns");
    Names *titled = names_new();
    for (size_t id = 0; id < names_count(ids); id++) {
        Text name = rows[id] == NO_NAME ? names_get(ids, id) : names_get(titles->to, rows[id]);
        uint32_t other = names_add(titled, name);
        if (other == id)
            continue;
        bool is_unlisted = names_find(titles->from, names_get(ids, id)) == NO_NAME;
        fail_at(
            titles->file, 0,
            "'%.*s' is not listed, and would share the name '%.*s' with '%.*s'; add a row for it",
            SHOWN(names_get(ids, is_unlisted ? id : other)), SHOWN(name),
            SHOWN(names_get(ids, is_unlisted ? other : id)));
    }
    free(rows);
    return titled;
}

static bool header_is_id(const IdPlaces *places, size_t column)
{
    bool is_matrix = !memchr(places->in_column + 1, true, places->sheet->width - 1);
    return places->of_categories && column > 0 && is_matrix;
}

// Moves the next id of a cell from *rest to *id.
static bool next_id(const IdPlaces *places, Text *rest, Text *id)
{
    return text_split(rest, places->of_categories ? '|' : '\t', id);
}

IdPlaces find_ids(const Sheet *sheet, bool of_categories, const char *typed_column)
{
    IdPlaces places = {sheet, allocate(sheet->width, sizeof(bool)), of_categories, names_new()};
    bool any = false;
    for (size_t column = 0; column < sheet->width && !typed_column; column++)
        any |= places.in_column[column] =
            (of_categories ? holds_categories : holds_items)(sheet->header[column]);
    if (typed_column || (!any && !of_categories && !holds_categories(sheet->header[0])))
        places.in_column[sheet_id_column(sheet, typed_column)] = true;

    for (size_t column = 0; column < sheet->width; column++) {
        if (header_is_id(&places, column))
            names_add(places.ids, text_of(sheet->header[column]));
        for (size_t row = 0; row < sheet->rows && places.in_column[column]; row++)
            for (Text rest = sheet_cell(sheet, row, column), id; next_id(&places, &rest, &id);)
                if (id.length > 0)
                    names_add(places.ids, id);
    }
    return places;
}

typedef struct {
    const IdPlaces *places;
    const Names *titled;
} Swapping;

static void write_swapped(Writer *out, const Swapping *swapping, Text cell)
{
    Buffer swapped = {0};
    for (Text id; next_id(swapping->places, &cell, &id);) {
        uint32_t found = names_find(swapping->places->ids, id);
        buffer_add(&swapped, found == NO_NAME ? id : names_get(swapping->titled, found));
        buffer_add(&swapped, text_of(cell.bytes ? "|" : ""));
    }
    write_name(out, buffer_text(&swapped));
    free(swapped.bytes);
}

static void write_titled_row(const void *context, size_t row, const Text *cells, Writer *out)
{
    (void)row;
    const Swapping *swapping = context;
    for (size_t column = 0; column < swapping->places->sheet->width; column++) {
        if (swapping->places->in_column[column])
            write_swapped(out, swapping, cells[column]);
        else
            write_name(out, cells[column]);
    }
    end_row(out);
}

void write_titled(Writer *out, const IdPlaces *places, const Names *titled)
{
    Swapping swapping = {places, titled};
    for (size_t column = 0; column < places->sheet->width; column++) {
        if (header_is_id(places, column))
            write_swapped(out, &swapping, text_of(places->sheet->header[column]));
        else
            write_string(out, places->sheet->header[column]);
    }
    end_row(out);
    write_sheet_rows(out, places->sheet, write_titled_row, &swapping);
}
