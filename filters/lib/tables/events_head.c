#include "tables/events_head.h"

#include "base/memory.h"
#include "sniff/header.h"
#include "sniff/usual_names.h"
#include "tsv/writer.h"

#include <stdlib.h>

static void check_kind(const Table *table, EventsShape shape, const EventsRequest *request)
{
    if (shape.kind == EVENTS_RATED && request->in_order)
        fail_at(table_file(table), 0,
                "column %zu holds ratings, whose order means nothing; give "
                "--min-rating R, --min-rating max or --baskets (or --columns rating=none)",
                table_column(table, EVENT_RATING) + 1);
    if (shape.kind == EVENTS_COUNTED && request->in_order)
        fail_at(table_file(table), 0,
                "column %zu holds counts, so the order of the rows means nothing; give --baskets "
                "(or --columns count=none)",
                shape.presence + 1);
    if (shape.kind != EVENTS_RATED && !isnan(request->min_rating))
        fail_at(table_file(table), 0,
                "there are no ratings for --min-rating; give "
                "--columns rating=COLUMN, or --baskets to count every row");
}

Table *open_events(const char *path, Reading how, const EventsRequest *request, EventsShape *shape)
{
    Layout layout = events_layout(shape);
    layout.columns = how.columns;
    layout.may_be_empty = request && request->may_be_empty;
    Table *table = table_open(path, how, &layout);
    if (!request)
        return table;
    check_kind(table, *shape, request);
    if (!isnan(request->min_rating) && shape->presence == table_column(table, EVENT_RATING))
        shape->presence = NO_COLUMN; // the threshold decides
    return table;
}

void refuse_second_header(const Rows *rows, size_t row)
{
    Text list = cell_text(rows, row, table_column(rows->table, EVENT_LIST));
    Text item = cell_text(rows, row, table_column(rows->table, EVENT_ITEM));
    if (!table_is_own(rows->table) &&
        ((is_usual_name(USUAL_LISTS, list) && is_usual_name(USUAL_ITEMS, item)) ||
         (is_usual_name(USUAL_ITEMS, list) && is_usual_name(USUAL_LISTS, item))))
        fail_row(rows, row, SECOND_TABLE);
}

void describe_events(const char *const *paths, size_t count, Reading how)
{
    static const char *const kinds[] = {"ordered", "counted", "rated"};
    Buffer rows = {0}; // written only once every file has passed
    for (size_t i = 0; i < count; i++) {
        EventsShape shape;
        Table *table = open_events(paths[i], how, NULL, &shape);
        const RoleColumns *list = &table_schema(table)->fields[EVENT_LIST];
        const size_t columns[] = {list->columns[list->count - 1], table_column(table, EVENT_ITEM)};
        buffer_add(&rows, text_of(kinds[shape.kind]));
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
