#include "tables/counts_extras.h"

#include "base/memory.h"
#include "base/random.h"

#include <stdlib.h>

// Of more rows than this, the events are a sample of whole lists.
enum { SAMPLE_ROWS = 2000000 };

struct Extras {
    const Lists *lists;
    ExtraPaths paths;
    Writer *list_ids, *events;
    double share; // of the lists that are in the sample
};

static Writer *open_table(const char *path, const char *header)
{
    Writer *out = writer_open(path);
    write_header(out, header);
    return out;
}

static void write_list(void *context, const uint64_t *records, size_t count)
{
    const Extras *extras = context;
    const Lists *lists = extras->lists;
    uint32_t list = (uint32_t)(records[0] >> 32);
    char spelt[LIST_ID_BYTES];
    if (extras->list_ids) {
        write_name(extras->list_ids, list_id(&lists->events, list, spelt));
        end_row(extras->list_ids);
    }
    // A seed of its own keeps the sample apart from any other draw by the lists' ids.
    Random random = random_stream(SAMPLE_ROWS, list_key(&lists->events, list));
    if (!extras->events || random_uniform(&random) >= extras->share)
        return;
    Text id = list_id(&lists->events, list, spelt);
    for (size_t i = 0; i < count; i++) {
        uint32_t item = (uint32_t)records[i];
        if (lists->counted_as[item] == NO_NAME)
            continue;
        write_name(extras->events, id);
        write_name(extras->events, names_get(lists->events.items, lists->named_as[item]));
        end_row(extras->events);
    }
}

Extras *extras_open(Lists *lists, ExtraPaths paths)
{
    Extras *extras = allocate(1, sizeof *extras);
    *extras =
        (Extras){lists, paths, paths.list_ids ? open_table(paths.list_ids, LIST_IDS_HEADER) : NULL,
                 paths.events ? open_table(paths.events, EVENTS_HEADER) : NULL,
                 SAMPLE_ROWS / (1.0 + (double)sorter_count(lists->events.records))};
    lists->visit = paths.list_ids || paths.events ? write_list : NULL;
    lists->context = extras;
    return extras;
}

void extras_close(Extras *extras, size_t items, size_t pairs)
{
    const Lists *lists = extras->lists;
    if (extras->paths.item_counts)
        write_item_counts(extras->paths.item_counts, lists->events.items, lists->lists_with,
                          lists->pairing);
    if (extras->list_ids)
        writer_close(extras->list_ids);
    if (extras->events)
        writer_close(extras->events);
    if (extras->paths.totals) {
        Writer *out = open_table(extras->paths.totals, TOTALS_HEADER);
        write_count(out, lists->list_count);
        write_count(out, lists->row_count);
        write_count(out, items);
        write_count(out, pairs);
        end_row(out);
        writer_close(out);
    }
    free(extras);
}

void write_item_counts(const char *path, const Names *items, const size_t *lists_with,
                       const uint8_t *pairing)
{
    Writer *out = open_table(path, ITEM_COUNTS_HEADER);
    for (size_t item = 0; item < names_count(items); item++) {
        if (pairing ? pairing[item] != PAIRED : lists_with[item] == 0)
            continue;
        write_name(out, names_get(items, item));
        if (lists_with)
            write_count(out, lists_with[item]);
        else
            write_string(out, "NA");
        end_row(out);
    }
    writer_close(out);
}
