// JSON objects as the rows of a table: JSON Lines, or an array of objects.
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "import/draft.h"
#include "import/formats.h"
#include "import/json.h"

#include <stdlib.h>

enum { MAX_KEYS = 1000, MAX_DEPTH = 32 };

#define TOO_MANY_KEYS                                                                              \
    "the objects have more than 1000 different keys; give an object for each row, as pandas "      \
    "writes with orient='records'"

// What is made of one file, or a piece of one. A row has a cell for each key that had been seen by
// then.
typedef struct {
    Names *keys;
    Draft rows;
    size_t first_width;
    bool has_inner_records;

    // The object that is being read.
    Text cells[MAX_KEYS];
    Buffer path; // "outer.inner."
    size_t depth, next_column;
} Records;

typedef struct {
    Names *keys;
    Records *parts;
    size_t count, capacity;
} Collection;

static size_t column_of(Records *records, Text key, JsonValue *value)
{
    // Objects mostly repeat their keys in one order.
    size_t column = records->next_column;
    if (column >= names_count(records->keys) ||
        !text_equal(names_get(records->keys, column), key)) {
        char *name = normal_name(key);
        column = names_add(records->keys, text_of(*name ? name : "unnamed"));
        free(name);
    }
    if (column >= MAX_KEYS)
        json_refuse(value, TOO_MANY_KEYS);
    records->next_column = column + 1;
    return column;
}

static void read_member(void *context, Text key, JsonValue *value)
{
    Records *records = context;
    size_t outer = records->path.length;
    JsonKind kind = json_kind(value);
    if (outer || kind == JSON_OBJECT) {
        buffer_add(&records->path, key);
        key = buffer_text(&records->path);
    }
    if (kind == JSON_OBJECT) {
        if (++records->depth > MAX_DEPTH)
            json_refuse(value, "objects lie more than 32 deep; give flatter ones");
        buffer_add(&records->path, text_of("."));
        json_each(value, JSON_OBJECT, read_member, records);
        records->depth--;
    } else {
        size_t column = column_of(records, key, value);
        Text cell = records->cells[column] = json_text(value);
        records->has_inner_records |= kind == JSON_ARRAY && text_has(cell, '{');
    }
    records->path.length = outer;
}

static void read_record(void *context, Text key, JsonValue *object)
{
    Records *records = context;
    (void)key;
    if (json_kind(object) != JSON_OBJECT)
        json_refuse(object, "this is not an object; give an object for each row");
    records->keys = records->keys ? records->keys : names_new();
    records->next_column = 0;
    json_each(object, JSON_OBJECT, read_member, records);
    size_t width = names_count(records->keys);
    records->first_width = records->rows.rows ? records->first_width : width;
    for (size_t i = 0; i < width; i++) {
        Text cell = records->cells[i];
        draft_cell(&records->rows, cell.length ? cell : text_of(""), i + 1 < width ? '\t' : '\n');
        records->cells[i].length = 0;
    }
}

static void read_value(void *records, Text key, JsonValue *value)
{
    if (json_kind(value) == JSON_ARRAY)
        json_each(value, JSON_ARRAY, read_record, records);
    else
        read_record(records, key, value);
}

static bool keep_records(void *context, const char *file, void *part)
{
    Collection *all = context;
    const Records *records = part;
    free(records->path.bytes);
    if (records->rows.rows == 0)
        return false;
    for (size_t i = 0; i < names_count(records->keys); i++)
        if (names_add(all->keys, names_get(records->keys, i)) >= MAX_KEYS)
            fail_at(file, 0, TOO_MANY_KEYS);
    all->parts = grow(all->parts, &all->capacity, all->count + 1, sizeof *records);
    all->parts[all->count++] = *records;
    return true;
}

// Gives each row a cell for every key of every file, in their common order.
static void write_rows(Writer *out, Records *records, const Names *keys)
{
    size_t width = names_count(keys), places[MAX_KEYS] = {0};
    bool is_in_shape = records->first_width == width;
    for (size_t i = 0; i < names_count(records->keys); i++) {
        places[i] = names_find(keys, names_get(records->keys, i));
        is_in_shape &= places[i] == i;
    }
    if (is_in_shape) {
        draft_publish(&records->rows, out, NULL);
        return;
    }
    Text rows = buffer_text(&records->rows.text), row, cell, *cells = records->cells;
    while (rows.length && text_split(&rows, '\n', &row)) {
        char *at = writer_room(out, row.length + width);
        for (size_t i = 0; text_split(&row, '\t', &cell); i++)
            cells[places[i]] = cell;
        for (size_t i = 0; i < width; i++) {
            at = cells[i].length ? text_put(at, cells[i]) : at;
            *at++ = i + 1 < width ? '\t' : '\n';
            cells[i].length = 0;
        }
        writer_advance(out, at);
    }
    free(records->rows.text.bytes);
}

void import_json(Writer *out, Files files, const ImportOptions *options)
{
    Collection all = {.keys = names_new()};
    scan_json(files, options->reading.encoding,
              (JsonScan){"objects", &(Records){0}, sizeof(Records), read_value, keep_records, &all,
                         .may_cut_files = true});
    if (all.count == 0)
        fail("the input holds no object with a key; give an object for each row");
    if (all.count == 1 && all.parts[0].rows.rows == 1 && all.parts[0].has_inner_records)
        fail("the input is one object with others inside; give just their array, or for "
             "Spotify's playlists, use kin-import spotify");
    for (size_t i = 0; i < names_count(all.keys); i++)
        write_name(out, names_get(all.keys, i));
    end_row(out);
    for (size_t i = 0; i < all.count; i++) {
        write_rows(out, &all.parts[i], all.keys);
        names_free(all.parts[i].keys);
    }
    names_free(all.keys);
    free(all.parts);
}
