#include "tables/events_head.h"

#include "base/memory.h"
#include "sniff/usual_names.h"
#include "tsv/writer.h"

#include <stdlib.h>

Table *open_events(const char *path, Reading how, bool may_be_empty, EventsShape *shape)
{
    Layout layout = events_layout(shape);
    layout.columns = how.columns;
    layout.may_be_empty = may_be_empty;
    return table_open(path, how, &layout);
}

void describe_events(const char *const *paths, size_t count, Reading how)
{
    static const char *const kinds[] = {"ordered", "counted", "rated"};
    Buffer rows = {0}; // written only once every file has passed
    for (size_t i = 0; i < count; i++) {
        EventsShape shape;
        Table *table = open_events(paths[i], how, false, &shape);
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
