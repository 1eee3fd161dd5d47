// JSON objects as the rows of a table. One that holds arrays of objects, as an order holds its
// items, gives a row for each of those.
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "import/draft.h"
#include "import/formats.h"
#include "import/json.h"
#include "sniff/usual_names.h"

#include <stdlib.h>

enum { MAX_KEYS = 1000, MAX_DEPTH = 32 };

// The column of an object's empty cell, if it has no objects in arrays.
#define ROW_START SIZE_MAX
#define TOO_MANY_KEYS                                                                              \
    "the objects have more than 1000 different keys; give an object for each row, as pandas "      \
    "writes with orient='records'"

// A row is a chain of these: the cells of its own object, then those of the objects around it. An
// object starts with an empty cell and adds the others behind it, so inner rows get later ones too.
typedef struct {
    Text text;
    size_t column, next; // 0 ends the chain
    bool is_written;
} Cell;

typedef struct {
    Text name;
    bool of_items, of_lists, of_categories;
} Column;

// What is made of one file, or a piece of one. A row has a cell for each key that had been seen by
// then.
typedef struct {
    Names *keys;
    Column *columns;
    Draft rows;
    size_t width, first_width, column_capacity;

    // The outermost object that is being read.
    Cell *cells;
    size_t count, capacity, object; // the first cell of the innermost one
    Buffer path;                    // "outer.inner." or "array[]."
    size_t depth, next_column;
} Records;

typedef struct {
    Names *keys;
    Records *parts;
    size_t count, capacity;
} Collection;

// In "tags[].name", the key before the last says what is named.
static Column column_called(Text name)
{
    Text subject = name;
    for (Text rest = name, key; text_split(&rest, '.', &key);)
        subject = is_usual_name("name id", key) ? subject : key;
    return (Column){name, is_usual_name(USUAL_THINGS, subject), is_usual_name(USUAL_LISTS, subject),
                    is_usual_name(USUAL_GENRES, subject)};
}

static size_t column_of(Records *records, Text key, const JsonValue *value)
{
    // Objects mostly repeat their keys in one order.
    size_t column = records->next_column;
    if (column >= records->width || !padded_equal(records->columns[column].name, key))
        column = names_find(records->keys, key);
    if (column == NO_NAME) {
        char *name = normal_name(key);
        column = names_add(records->keys, text_of(*name ? name : "unnamed"));
        free(name);
    }
    if (column >= MAX_KEYS)
        json_fail(value->source, value->start, TOO_MANY_KEYS);
    if (column == records->width) {
        records->columns =
            grow(records->columns, &records->column_capacity, ++records->width, sizeof(Column));
        records->columns[column] = column_called(names_get(records->keys, column));
    }
    records->next_column = column + 1;
    return column;
}

static inline size_t add_cell(Records *records, Text text, size_t column, size_t next)
{
    if (records->count >= records->capacity)
        records->cells = grow(records->cells, &records->capacity, records->count + 1, sizeof(Cell));
    records->cells[records->count] = (Cell){text, column, next, false};
    return records->count++;
}

static JsonVisitor read_member;

static void read_object(void *context, JsonValue *object)
{
    Records *records = context;
    if (*object->start != '{')
        json_fail(object->source, object->start,
                  "this is not an object; give an object for each row");
    size_t outer = records->object;
    records->cells[outer].column = 0;
    records->object = add_cell(records, text_of(""), ROW_START, outer);
    json_each(object, '{', read_member, records);
    records->object = outer;
}

static void read_member(void *context, JsonValue *value)
{
    Records *records = context;
    size_t outer = records->path.length;
    Text key = value->key;
    const char *start = value->start;
    bool holds_objects = *start == '[' && strchr("{]", start[1 + strspn(start + 1, " \t\r\n")]);
    if (outer || holds_objects || *start == '{') {
        buffer_add(&records->path, key);
        buffer_room(&records->path, NAME_PADDING);
        key = buffer_text(&records->path);
    }
    if (holds_objects || *start == '{') {
        if (++records->depth > MAX_DEPTH)
            json_fail(value->source, start, "objects lie more than 32 deep; give flatter ones");
        buffer_add(&records->path, text_of(holds_objects ? "[]." : "."));
        json_each(value, *start, holds_objects ? read_object : read_member, records);
        records->depth--;
    } else {
        size_t column = column_of(records, key, value);
        size_t cell =
            add_cell(records, json_text(value), column, records->cells[records->object].next);
        records->cells[records->object].next = cell;
    }
    records->path.length = outer;
}

// Whether the row's list has had it, and it brings no category: it is only there for one of a
// track's images, say.
static bool is_repeat(const Records *records, size_t start)
{
    bool has_list = false;
    for (const Cell *cell = records->cells + start; cell->next;) {
        cell = records->cells + cell->next;
        Column column = records->columns[cell->column];
        if (cell->text.length && !cell->is_written && (column.of_lists || column.of_categories))
            return false;
        has_list |= cell->text.length && column.of_lists;
    }
    return has_list;
}

static void add_row(Records *records, size_t start)
{
    Text row[MAX_KEYS];
    for (size_t i = 0; i < records->width; i++)
        row[i] = text_of("");
    bool repeats = start > 1 && is_repeat(records, start);
    for (Cell *cell = records->cells + start; cell->next; cell->is_written = true) {
        cell = records->cells + cell->next;
        bool is_spent = repeats && cell->is_written && records->columns[cell->column].of_items;
        if (cell->text.length && !row[cell->column].length && !is_spent)
            row[cell->column] = cell->text;
    }
    draft_row(&records->rows, row, records->width);
}

static void read_record(void *context, JsonValue *object)
{
    Records *records = context;
    records->keys = records->keys ? records->keys : names_new();
    records->count = records->next_column = 0;
    add_cell(records, text_of(""), 0, 0);
    read_object(records, object);
    records->first_width = records->rows.rows ? records->first_width : records->width;
    for (size_t start = 1; records->width && start < records->count; start++)
        if (records->cells[start].column == ROW_START)
            add_row(records, start);
}

static void read_value(void *records, JsonValue *value)
{
    if (*value->start == '[')
        json_each(value, '[', read_record, records);
    else
        read_record(records, value);
}

static bool keep_records(void *context, const char *file, void *part)
{
    Collection *all = context;
    const Records *records = part;
    free(records->path.bytes);
    free(records->cells);
    free(records->columns);
    if (records->rows.rows == 0) {
        names_free(records->keys);
        return false;
    }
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
    Text rows = buffer_text(&records->rows.text), row, cell, cells[MAX_KEYS] = {0};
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

// "items[].sku" is headed "sku" unless another column could be too.
static void write_keys(Writer *out, const Names *keys)
{
    Text own[MAX_KEYS];
    size_t count = names_count(keys);
    for (size_t i = 0; i < count; i++) {
        const char *key = names_get(keys, i).bytes;
        for (const char *mark; (mark = strstr(key, "[].")) && mark[3];)
            key = mark + 3;
        own[i] = text_of(key);
    }
    for (size_t i = 0; i < count; i++) {
        size_t same = 0;
        for (size_t other = 0; other < count; other++)
            same += text_equal(own[i], own[other]);
        write_name(out, same == 1 ? own[i] : names_get(keys, i));
    }
    end_row(out);
}

void import_json(Writer *out, Files files, const ImportOptions *options)
{
    Collection all = {.keys = names_new()};
    scan_json(
        files, options->reading.encoding,
        (JsonScan){"objects", &(Records){0}, sizeof(Records), read_value, keep_records, &all});
    if (all.count == 0)
        fail("the input holds no object with a key; give an object for each row");
    write_keys(out, all.keys);
    for (size_t i = 0; i < all.count; i++)
        write_rows(out, &all.parts[i], all.keys);
}
