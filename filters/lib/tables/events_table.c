#include "tables/events_table.h"

#include "base/sort.h"
#include "data/budget.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"
#include "tsv/source.h"

#include <stdlib.h>

enum { LIST, ITEM, RATING, ORDER };

// What one thread makes of its rows. The arrays have room for `capacity` rows.
typedef struct {
    size_t capacity, count, unrated;
    double highest;
    double *ratings;
    uint32_t *chosen, *named, *lists, *ids;
    uint64_t *records;
} Parsed;

typedef struct {
    EventsRequest request;
    Events events;
    double highest;
    Parsed *parsed;
    size_t file;
} Gathering;

static void resize(Parsed *parsed, size_t capacity)
{
    parsed->capacity = capacity;
    parsed->ratings = reallocate(parsed->ratings, capacity, sizeof *parsed->ratings);
    parsed->chosen = reallocate(parsed->chosen, capacity, sizeof *parsed->chosen);
    parsed->named = reallocate(parsed->named, capacity, sizeof *parsed->named);
    parsed->lists = reallocate(parsed->lists, capacity, sizeof *parsed->lists);
    parsed->ids = reallocate(parsed->ids, capacity, sizeof *parsed->ids);
    parsed->records = reallocate(parsed->records, capacity, 2 * sizeof *parsed->records);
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
    size_t column = table_column(rows->table, RATING), unrated = 0, count = 0;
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
    parsed->unrated = unrated;
    parsed->highest = highest;
}

// A named list is looked up once for each run of its rows, and all runs at once.
VECTORISED static void find_named_lists(const Parsed *parsed, const Rows *rows,
                                        const uint32_t *chosen, Names *list_names)
{
    const Rows view = *rows;
    const size_t column = table_column(rows->table, LIST), count = parsed->count;
    uint32_t *lists = parsed->lists, runs = 0;
    Text run_name = {0};
    for (size_t i = 0; i < count; i++) {
        size_t row = chosen ? chosen[i] : i;
        Text id = cell_untrimmed(&view, row, column);
        uint64_t number = 0;
        if (runs > 0 && padded_equal(id, run_name)) {
            lists[i] = NAMED_LIST + runs - 1;
        } else if (is_plain_number(cell_text(&view, row, column), &number)) {
            lists[i] = (uint32_t)number;
        } else {
            run_name = id;
            parsed->named[runs] = (uint32_t)row;
            lists[i] = NAMED_LIST + runs++;
        }
    }
    chosen_names(rows, column, parsed->named, runs, list_names, parsed->ids);
    for (size_t i = 0; i < count; i++)
        if (lists[i] >= NAMED_LIST)
            lists[i] = NAMED_LIST + parsed->ids[lists[i] - NAMED_LIST];
}

static void parse_rows(void *context, const Rows *rows)
{
    const Gathering *gathering = context;
    const Events *events = &gathering->events;
    Parsed parsed = gathering->parsed[thread_index()];
    if (rows->count > parsed.capacity)
        resize(&parsed, rows->count);
    bool is_rated = !isnan(gathering->request.min_rating);
    parsed.count = rows->count;
    if (is_rated)
        choose_by_rating(&parsed, rows, gathering->request.min_rating);
    const uint32_t *chosen = is_rated ? parsed.chosen : NULL;

    if (!column_digits(rows, table_column(rows->table, LIST), chosen, parsed.count, true,
                       parsed.lists))
        find_named_lists(&parsed, rows, chosen, events->list_names);
    chosen_names(rows, table_column(rows->table, ITEM), chosen, parsed.count, events->items,
                 parsed.ids);
    for (size_t i = 0; i < parsed.count; i++)
        parsed.records[i] = (uint64_t)parsed.lists[i] << 32 | parsed.ids[i];
    if (events->has_order) { // never with ratings, so these are all the rows
        for (size_t row = 0; row < rows->count; row++) {
            parsed.records[2 * row] = (uint64_t)parsed.lists[row] << 32 | parsed.ids[row];
            parsed.records[2 * row + 1] =
                sort_key(cell_number(rows, row, table_column(rows->table, ORDER)));
        }
    }
    gathering->parsed[thread_index()] = parsed;
}

static void keep_rows(void *context, const Rows *rows)
{
    Gathering *gathering = context;
    const EventsRequest *request = &gathering->request;
    const Parsed *parsed = &gathering->parsed[thread_index()];
    Events *events = &gathering->events;
    events->rows += rows->count;
    events->unrated += parsed->unrated;
    if (request->min_rating == HIGHEST_RATING && parsed->highest < gathering->highest)
        return;
    if (request->min_rating == HIGHEST_RATING && parsed->highest > gathering->highest)
        sorter_clear(events->records);
    gathering->highest = MAX(gathering->highest, parsed->highest);

    size_t unavoidable =
        unavoidable_memory(events->items, events->list_names, request->pair_columns);
    sorter_set_memory(events->records, memory_left(request->memory, unavoidable));
    sorter_add(events->records, parsed->records, parsed->count);
    if (request->visit)
        request->visit(request->context, gathering->file, parsed->records, parsed->count,
                       1 + events->has_order);
}

static Table *open_events(const char *path, Reading how, const EventsRequest *request)
{
    Layout layout = {
        .kind = "events",
        .roles = {{"list", .usual = USUAL_LISTS},
                  {"item", .usual = USUAL_ITEMS},
                  {"rating", USUAL_RATINGS, ROLE_OPTIONAL, .numeric = true},
                  {"order", USUAL_ORDERS, ROLE_ONLY_BY_NAME, .numeric = true}},
        .columns = how.columns,
        .option = "--columns",
        .may_be_empty = request->may_be_empty,
    };
    Table *table = table_open(path, how, &layout);
    size_t ratings = table_column(table, RATING);
    if (ratings != NO_COLUMN && request->in_order)
        fail_at(table_file(table), 0,
                "column %zu holds ratings, whose order means nothing; give "
                "--min-rating R, --min-rating max or --baskets (or --columns rating=none)",
                ratings + 1);
    if (ratings == NO_COLUMN && !isnan(request->min_rating))
        fail_at(table_file(table), 0,
                "there are no ratings for --min-rating; give "
                "--columns rating=COLUMN, or --baskets to count every row");
    return table;
}

Events read_events(const char *const *paths, size_t count, Reading how, EventsRequest request)
{
    Gathering gathering = {request,
                           {names_new(), .list_names = names_new()},
                           -INFINITY,
                           .parsed = allocate(thread_count(), sizeof(Parsed))};
    Events *events = &gathering.events;
    for (size_t i = 0; i < count; i++) {
        Table *table = open_events(paths[i], how, &request);
        bool has_order = request.in_order && table_column(table, ORDER) != NO_COLUMN;
        if (i > 0 && has_order != events->has_order)
            fail_at(table_file(table), 0,
                    "only some files have an order column; give it to all or none");
        events->has_order = has_order;
        gathering.file = i;
        if (i == 0)
            events->records = sorter_new(1 + has_order, HIGH_HALF, request.memory);
        table_scan(table, parse_rows, keep_rows, &gathering);
        table_close(table);
    }
    for (size_t thread = 0; thread < thread_count(); thread++) {
        free(gathering.parsed[thread].ratings);
        free(gathering.parsed[thread].chosen);
        free(gathering.parsed[thread].named);
        free(gathering.parsed[thread].lists);
        free(gathering.parsed[thread].ids);
        free(gathering.parsed[thread].records);
    }
    free(gathering.parsed);

    if (sorter_count(events->records) == 0 && !request.may_be_empty) {
        if (events->unrated == events->rows)
            fail_at(source_name(paths[0]), 0,
                    "no row has a rating; give --baskets to count them all");
        fail_at(source_name(paths[0]), 0,
                "no rating reaches %g, as the highest is %g; lower "
                "--min-rating, or give --min-rating max",
                request.min_rating, gathering.highest);
    }
    events->min_rating =
        request.min_rating == HIGHEST_RATING ? gathering.highest : request.min_rating;
    return *events;
}
