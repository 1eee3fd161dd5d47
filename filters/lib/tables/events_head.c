#include "tables/events_head.h"

#include "base/memory.h"
#include "sniff/cell_lists.h"
#include "sniff/usual_names.h"
#include "tsv/writer.h"

#include <stdlib.h>

Table *open_events(const char *path, Reading how, bool may_be_empty)
{
    Layout layout = {
        .kind = "events",
        .roles = {{"list", USUAL_LISTS, .is_id = true,
                   .owners = "owner playlistowner creator " USUAL_OWNERS},
                  {"item", USUAL_ITEMS " itemdescription description stockcode", .is_id = true},
                  {"rating", USUAL_RATINGS, ROLE_OPTIONAL, .numeric = true},
                  {"order", USUAL_ORDERS, ROLE_ONLY_BY_NAME, .numeric = true},
                  {"count", USUAL_COUNTS, ROLE_ONLY_BY_NAME, .numeric = true}},
        .columns = how.columns,
        .option = "--columns",
        .may_be_empty = may_be_empty,
    };
    return table_open(path, how, &layout);
}

// The column that names the list, without its owner.
static size_t list_column(const Table *table)
{
    const RoleColumns *list = &table_schema(table)->fields[EVENT_LIST];
    return list->columns[list->count - 1];
}

EventsKind events_kind(const Table *table)
{
    if (table_column(table, EVENT_RATING) != NO_COLUMN)
        return EVENTS_RATED;
    if (table_column(table, EVENT_COUNT) == NO_COLUMN ||
        table_column(table, EVENT_ORDER) != NO_COLUMN)
        return EVENTS_ORDERED;
    // A playlist keeps its order, however often its tracks were played.
    bool is_playlist = table_column_is_called(table, list_column(table), USUAL_PLAYLISTS) &&
                       !table_column_is_chosen(table, EVENT_COUNT);
    return is_playlist ? EVENTS_ORDERED : EVENTS_COUNTED;
}

// Enough to judge by, and few enough to cost no time.
enum { SAMPLE_ROWS = 1000 };

static Names *different_cells(const Rows *rows, size_t count, size_t column)
{
    Names *cells = names_new();
    for (size_t row = 0; row < count; row++)
        names_add(cells, cell_text(rows, row, column));
    return cells;
}

static bool is_digits_and_spaces(Text name)
{
    return strspn(name.bytes, "0123456789 ") == name.length;
}

static void count_part(void *parts, Text part)
{
    (void)part;
    ++*(size_t *)parts;
}

// The mark that the cells show, else `fallback`, if at least one in `rarest` of them, and more than
// one, is a list by it.
static const char *common_mark(const Names *names, const char *fallback, size_t rarest)
{
    size_t count = names_count(names), numeric = 0, lists = 0;
    Text *cells = allocate(count, sizeof *cells);
    for (size_t i = 0; i < count; i++)
        numeric += is_digits_and_spaces(cells[i] = names_get(names, i));
    const char *mark = numeric == count ? " " : find_list_mark(cells, count);
    mark = mark ? mark : fallback;
    for (size_t i = 0; mark && i < count; i++) {
        size_t parts = 0;
        split_cell(cells[i], mark, count_part, &parts);
        lists += parts > 1;
    }
    free(cells);
    return lists >= MIN(count, 2) && rarest * lists >= count ? mark : NULL;
}

// Names hold commas and bars too. So cells are taken for lists only where each list has one row,
// which could otherwise make no pair, or where the header is a plural and most cells agree.
static const char *guess_item_mark(Table *table)
{
    size_t column = table_column(table, EVENT_ITEM);
    Text name = table_header(table, column);
    if (strstr(name.bytes, ":token_seq"))
        return " ";
    const Rows *rows = table_sample(table);
    size_t count = MIN(rows->count, SAMPLE_ROWS);
    Names *lists = different_cells(rows, count, table_column(table, EVENT_LIST));
    bool has_row_each = names_count(lists) == count;
    bool is_plural = name.length > 0 && (name.bytes[name.length - 1] | ' ') == 's';
    names_free(lists);
    if (count == 0 || column >= table_width(table) || !(has_row_each || is_plural))
        return NULL;
    Names *cells = different_cells(rows, count, column);
    // One item again and again is the start of a table that is sorted by item.
    bool is_varied = names_count(cells) > 1 || count == 1;
    const char *fallback = has_row_each && is_plural ? "," : NULL;
    const char *mark = is_varied ? common_mark(cells, fallback, has_row_each ? 4 : 2) : NULL;
    names_free(cells);
    return mark;
}

const char *events_item_mark(Table *table, const char *typed)
{
    if (typed && !*typed)
        fail_usage("--split needs a mark, or none");
    if (typed)
        return strcmp(typed, "none") == 0 ? NULL : typed;
    const char *mark = guess_item_mark(table);
    if (mark)
        note_at(table_file(table), 0,
                "the cells of column %zu are read as lists of items, split by '%s'; if they are "
                "names, give --split none (in a report, --split-items none)",
                table_column(table, EVENT_ITEM) + 1, mark);
    return mark;
}

void describe_events(const char *const *paths, size_t count, Reading how)
{
    static const char *const kinds[] = {"ordered", "counted", "rated"};
    Buffer rows = {0}; // written only once every file has passed
    for (size_t i = 0; i < count; i++) {
        Table *table = open_events(paths[i], how, false);
        const size_t columns[] = {list_column(table), table_column(table, EVENT_ITEM)};
        buffer_add(&rows, text_of(kinds[events_kind(table)]));
        for (size_t role = 0; role < LENGTH(columns); role++) {
            buffer_add(&rows, text_of("\t"));
            spell_name(&rows, untyped_name(table_header(table, columns[role])));
        }
        buffer_add(&rows, text_of("\n"));
        table_close(table);
    }
    Writer *out = writer_open(NULL);
    write_header(out, "kind list item");
    write_bytes(out, buffer_text(&rows));
    writer_close(out);
    free(rows.bytes);
}
