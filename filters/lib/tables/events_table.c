#include "tables/events_table.h"

#include "base/sort.h"
#include "data/budget.h"
#include "sniff/cell_lists.h"
#include "sniff/flags.h"
#include "sniff/items.h"
#include "tsv/cells.h"
#include "tsv/numbers.h"
#include "tsv/source.h"

#include <stdlib.h>

#define NO_LIST UINT32_MAX

// What one thread makes of its rows.
typedef struct {
    size_t count;     // of the rows that are still chosen
    bool is_all;      // then `chosen` is not filled in
    uint32_t *chosen; // these six have room for `capacity` rows
    uint32_t *lists, *items;
    uint32_t *named_rows, *named_ids; // of the runs of rows whose list has a name
    double *ratings;
    size_t capacity, named_count;

    size_t passed_over, unrated; // the first for their rating, or for lack of one
    size_t without_id, denied;
    double highest;
    uint64_t *records;
    size_t record_count, record_capacity;
} Parsed;

typedef struct {
    EventsRequest request;
    Events events;
    EventsShape shape;
    double highest;
    size_t file, without_id, denied;
    bool could_differ; // another column might have been taken for the items
    Parsed *parsed;    // for each thread
} EventsReader;

static void start_rows(Parsed *parsed, size_t count)
{
    if (count > parsed->capacity) {
        parsed->capacity = count;
        parsed->ratings = reallocate(parsed->ratings, count, sizeof *parsed->ratings);
        parsed->chosen = reallocate(parsed->chosen, count, 5 * sizeof *parsed->chosen);
        parsed->lists = parsed->chosen + count;
        parsed->items = parsed->lists + count;
        parsed->named_rows = parsed->items + count;
        parsed->named_ids = parsed->named_rows + count;
    }
    parsed->count = count;
    parsed->is_all = true;
    parsed->without_id = parsed->denied = parsed->record_count = parsed->named_count = 0;
}

static inline const uint32_t *chosen_rows(const Parsed *parsed)
{
    return parsed->is_all ? NULL : parsed->chosen;
}

static inline size_t chosen_row(const Parsed *parsed, size_t i)
{
    return parsed->is_all ? i : parsed->chosen[i];
}

// Nearly all ratings are one digit, perhaps with one decimal.
static inline bool is_stars(Text padded, double *rating)
{
    uint32_t whole = (uint32_t)(padded.bytes[0] - '0');
    if (padded.length == 1) {
        *rating = whole;
        return whole <= 9;
    }
    uint32_t tenths = (uint32_t)(padded.bytes[2] - '0');
    *rating = (whole * 10 + tenths) / 10.0;
    return padded.length == 3 && whole <= 9 && padded.bytes[1] == '.' && tenths <= 9;
}

static void choose_by_rating(Parsed *parsed, const Rows *rows, double min_rating)
{
    size_t column = table_column(rows->table, EVENT_RATING), unrated = 0, count = 0;
    const Rows view = *rows;
    double highest = -INFINITY;
    for (size_t row = 0; row < rows->count; row++) {
        Text cell = cell_untrimmed(&view, row, column);
        double rating = 0;
        if (!is_stars(cell, &rating)) {
            rating = cell_number_or_na(rows, row, column);
            unrated += isnan(rating) != 0;
        }
        parsed->ratings[row] = rating;
        highest = rating > highest ? rating : highest;
    }
    double threshold = min_rating == HIGHEST_RATING ? highest : min_rating;
    for (size_t row = 0; row < rows->count; row++) {
        parsed->chosen[count] = (uint32_t)row;
        count += parsed->ratings[row] >= threshold;
    }
    parsed->count = count;
    parsed->is_all = false;
    parsed->passed_over = rows->count - count;
    parsed->unrated = unrated;
    parsed->highest = highest;
}

static inline bool starts_positive(Text cell)
{
    return cell.length > 0 && cell.bytes[0] >= '1' && cell.bytes[0] <= '9';
}

// Leaves out the rows that say "not this". Most blocks have none.
static void choose_present(Parsed *parsed, const Rows *rows, EventsShape shape)
{
    size_t plain = 0, kept = 0;
    while (plain < rows->count && starts_positive(cell_untrimmed(rows, plain, shape.presence)))
        plain++;
    if (plain == rows->count)
        return;
    for (size_t i = 0; i < parsed->count; i++) {
        parsed->chosen[kept] = (uint32_t)chosen_row(parsed, i);
        Text cell = cell_text(rows, parsed->chosen[kept], shape.presence);
        Flag flag = starts_positive(cell) ? FLAG_SET : flag_of(cell);
        kept += flag != FLAG_UNSET && !(flag == FLAG_BLANK && shape.is_grid);
    }
    parsed->denied = parsed->count - kept;
    parsed->count = kept;
    parsed->is_all = false;
}

// Leaves out the rows whose entry in `ids`, which is their lists or items, says that there is none.
static void drop_without_id(Parsed *parsed, const uint32_t *ids)
{
    _Static_assert(NO_LIST == NO_NAME, "one test serves both");
    size_t kept = 0;
    for (size_t i = 0; i < parsed->count; i++) {
        bool has_id = ids[i] != NO_NAME;
        parsed->chosen[kept] = (uint32_t)chosen_row(parsed, i);
        parsed->lists[kept] = parsed->lists[i];
        parsed->items[kept] = parsed->items[i];
        kept += has_id;
    }
    parsed->without_id += parsed->count - kept;
    parsed->count = kept;
    parsed->is_all = false;
}

static bool lacks_list(const Rows *rows, size_t row, const RoleColumns *list)
{
    for (size_t part = 0; part < list->count; part++)
        if (cell_is_missing(rows, row, list->columns[part]))
            return true;
    return false;
}

// A list's rows mostly follow one another, so only the first of each run is looked at, and the
// names of all runs are looked up at once. Until number_named_lists(), a named list is known by its
// place among those runs.
static void find_named_lists(Parsed *parsed, const Rows *rows, const Names *list_names)
{
    const Schema *schema = table_schema(rows->table);
    const size_t column = field_column(schema, EVENT_LIST);
    uint32_t *starts = parsed->items, *named = parsed->named_rows, *lists = parsed->lists;
    size_t runs = find_runs(rows, column, chosen_rows(parsed), parsed->count, starts), count = 0;
    bool any_missing = false;
    for (size_t run = 0; run < runs; run++) {
        size_t row = chosen_row(parsed, starts[run]);
        Text id = cell_text(rows, row, column);
        uint64_t number = 0;
        if (is_plain_number(schema->columns[column].has_whole_ids ? without_zero_decimals(id) : id,
                            &number)) {
            lists[run] = (uint32_t)number;
        } else if (lacks_list(rows, row, &schema->fields[EVENT_LIST])) {
            lists[run] = NO_LIST;
            any_missing = true;
        } else {
            lists[run] = NAMED_LIST + (uint32_t)count;
            named[count++] = (uint32_t)row;
        }
    }
    parsed->named_count = count;
    known_ids(rows, column, named, count, list_names, parsed->named_ids);
    // From the last run back, so that none overwrites the list of an earlier one.
    for (size_t run = runs, end = parsed->count; run-- > 0; end = starts[run]) {
        uint32_t list = lists[run];
        for (size_t i = starts[run]; i < end; i++)
            lists[i] = list;
    }
    if (any_missing)
        drop_without_id(parsed, lists);
}

static uint64_t order_key(const Rows *rows, size_t row)
{
    return sort_key(cell_number(rows, row, table_column(rows->table, EVENT_ORDER)));
}

static void record_items(Parsed *parsed, const Rows *rows, const Events *events)
{
    if (chosen_ids(rows, table_column(rows->table, EVENT_ITEM), chosen_rows(parsed), parsed->count,
                   events->items, parsed->items) > 0)
        drop_without_id(parsed, parsed->items);
    const size_t count = parsed->record_count = parsed->count;
    const uint32_t *lists = parsed->lists, *items = parsed->items;
    uint64_t *records = parsed->records =
        grow(parsed->records, &parsed->record_capacity, 2 * count, sizeof *records);
    if (!events->has_order) {
        for (size_t i = 0; i < count; i++)
            records[i] = (uint64_t)lists[i] << 32 | items[i];
        return;
    }
    for (size_t i = 0; i < count; i++) {
        records[2 * i] = (uint64_t)lists[i] << 32 | items[i];
        records[2 * i + 1] = order_key(rows, chosen_row(parsed, i));
    }
}

// A cell that holds several items.
typedef struct {
    Parsed *parsed;
    const Events *events;
    const Rows *rows;
    size_t row, column;
    uint64_t list;
} ItemsCell;

static void record_part(void *context, Text part)
{
    const ItemsCell *cell = context;
    Parsed *parsed = cell->parsed;
    uint32_t item = names_find(cell->events->items, part);
    if (item == NO_NAME)
        item = cell_part_name(cell->rows, cell->row, cell->column, part, cell->events->items);
    if (item == NO_NAME)
        return;
    size_t at = parsed->record_count++ * (1 + cell->events->has_order);
    parsed->records = grow(parsed->records, &parsed->record_capacity, at + 2, sizeof(uint64_t));
    parsed->records[at] = cell->list << 32 | item;
    if (cell->events->has_order)
        parsed->records[at + 1] = order_key(cell->rows, cell->row);
}

static void record_split_items(Parsed *parsed, const Rows *rows, const Events *events,
                               const char *mark)
{
    size_t column = table_column(rows->table, EVENT_ITEM);
    for (size_t i = 0; i < parsed->count; i++) {
        ItemsCell cell = {parsed, events, rows, chosen_row(parsed, i), column, parsed->lists[i]};
        Text text = cell_text(rows, cell.row, column);
        size_t before = parsed->record_count;
        require_utf8_cell(rows, cell.row, text);
        if (!is_missing(text) && !split_cell(text, mark, record_part, &cell))
            fail_row(rows, cell.row, BROKEN_LIST, SHOWN(text));
        parsed->without_id += parsed->record_count == before;
    }
}

static void parse_rows(void *context, const Rows *rows)
{
    const EventsReader *reader = context;
    Parsed parsed = reader->parsed[thread_index()]; // a copy shares no cache line with another's
    start_rows(&parsed, rows->count);
    if (!isnan(reader->request.min_rating))
        choose_by_rating(&parsed, rows, reader->request.min_rating);
    if (reader->shape.presence != NO_COLUMN)
        choose_present(&parsed, rows, reader->shape);
    if (!column_digits(rows, table_column(rows->table, EVENT_LIST), chosen_rows(&parsed),
                       parsed.count, true, parsed.lists))
        find_named_lists(&parsed, rows, reader->events.list_names);
    if (reader->shape.item_mark)
        record_split_items(&parsed, rows, &reader->events, reader->shape.item_mark);
    else
        record_items(&parsed, rows, &reader->events);
    reader->parsed[thread_index()] = parsed;
}

// New lists are numbered in the order of the file. So their records mostly come sorted, and threads
// do not contend for the names.
static void number_named_lists(const Parsed *parsed, const Rows *rows, const Events *events)
{
    uint32_t *ids = parsed->named_ids;
    size_t column = table_column(rows->table, EVENT_LIST), words = 1 + events->has_order;
    for (size_t i = 0; i < parsed->named_count; i++) {
        if (ids[i] != NO_NAME)
            continue;
        ids[i] = cell_name(rows, parsed->named_rows[i], column, events->list_names);
        if (ids[i] < SAMPLE_ROWS) // lists that are numbers leave the names to such rows
            refuse_second_header(rows, parsed->named_rows[i]);
    }
    uint64_t *record = parsed->records;
    for (size_t i = 0; i < parsed->record_count; i++, record += words) {
        uint32_t list = (uint32_t)(*record >> 32);
        if (list >= NAMED_LIST)
            *record = (uint64_t)(NAMED_LIST + ids[list - NAMED_LIST]) << 32 | (uint32_t)*record;
    }
}

static void keep_rows(void *context, const Rows *rows)
{
    EventsReader *reader = context;
    const EventsRequest *request = &reader->request;
    const Parsed *parsed = &reader->parsed[thread_index()];
    Events *events = &reader->events;
    events->rows += parsed->passed_over + parsed->record_count;
    events->unrated += parsed->unrated;
    reader->without_id += parsed->without_id;
    reader->denied += parsed->denied;
    if (request->min_rating == HIGHEST_RATING && parsed->highest < reader->highest)
        return;
    if (request->min_rating == HIGHEST_RATING && parsed->highest > reader->highest)
        sorter_clear(events->records);
    reader->highest = MAX(reader->highest, parsed->highest);

    if (parsed->named_count > 0)
        number_named_lists(parsed, rows, events);
    size_t unavoidable =
        unavoidable_memory(events->items, events->list_names, request->pair_columns);
    sorter_set_memory(events->records, memory_left(request->memory, unavoidable));
    if (parsed->record_count > 0)
        sorter_add(events->records, parsed->records, parsed->record_count);
    if (request->visit)
        request->visit(request->context, reader->file, parsed->records, parsed->record_count,
                       1 + events->has_order);
}

static void read_file(EventsReader *reader, const char *path, Reading how)
{
    Events *events = &reader->events;
    Table *table = open_events(path, how, &reader->request, &reader->shape);
    bool has_order = reader->request.in_order && table_column(table, EVENT_ORDER) != NO_COLUMN;
    if (events->records && has_order != events->has_order)
        fail_at(table_file(table), 0,
                "only some files have an order column; give it to all or none");
    events->has_order = has_order;
    if (!events->records)
        events->records = sorter_new(1 + has_order, HIGH_HALF, reader->request.memory);
    reader->could_differ |= table_width(table) > 2 && !table_column_is_chosen(table, EVENT_ITEM);
    reader->without_id = reader->denied = 0;
    table_scan(table, parse_rows, keep_rows, reader);
    if (reader->without_id)
        note_at(table_file(table), 0, "left out: %zu row%s without a list or an item",
                reader->without_id, plural(reader->without_id));
    if (reader->denied)
        note_at(table_file(table), 0,
                "left out: %zu row%s with no, 0 or less in column %zu; --columns count=none keeps "
                "them",
                reader->denied, plural(reader->denied), reader->shape.presence + 1);
    table_close(table);
}

static _Noreturn void fail_empty(const EventsReader *reader, const char *file)
{
    if (reader->events.rows == 0 && reader->denied && !reader->without_id)
        fail_at(file, 0, "no row has a count above 0; give --columns count=none to keep them all");
    if (reader->events.rows == 0)
        fail_at(file, 0, "no row has both a list and an item; check the columns (--columns)");
    if (reader->events.unrated == reader->events.rows)
        fail_at(file, 0, "no row has a rating; give --baskets to count them all");
    fail_at(file, 0,
            "no rating reaches %g, as the highest is %g; lower "
            "--min-rating, or give --min-rating max",
            reader->request.min_rating, reader->highest);
}

Events read_events(const char *const *paths, size_t count, Reading how, EventsRequest request)
{
    EventsReader reader = {request,
                           {names_new(), .list_names = names_new()},
                           .highest = -INFINITY,
                           .parsed = allocate(thread_count(), sizeof(Parsed))};
    for (; reader.file < count; reader.file++)
        read_file(&reader, paths[reader.file], how);
    for (size_t thread = 0; thread < thread_count(); thread++) {
        free(reader.parsed[thread].chosen);
        free(reader.parsed[thread].ratings);
        free(reader.parsed[thread].records);
    }
    free(reader.parsed);

    if (sorter_count(reader.events.records) == 0 && !request.may_be_empty)
        fail_empty(&reader, source_name(paths[0]));
    bool wants_several = reader.could_differ && !request.may_be_empty;
    char *why = how.split ? NULL
                          : why_not_items(reader.events.items,
                                          wants_several ? sorter_count(reader.events.records) : 0);
    if (why)
        fail_at(source_name(paths[0]), 0, "%s; give --columns item=COLUMN, or --split", why);
    note_items_like_missing(reader.events.items);
    reader.events.min_rating =
        request.min_rating == HIGHEST_RATING ? reader.highest : request.min_rating;
    return reader.events;
}
