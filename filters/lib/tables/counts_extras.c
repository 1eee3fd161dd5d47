#include "tables/counts_extras.h"

#include "base/random.h"

// Of more rows than this, the events are a sample of whole lists.
enum { SAMPLE_ROWS = 2000000 };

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
        write_name(extras->list_ids_out, list_id(&lists->events, list, spelt));
        end_row(extras->list_ids_out);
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
        write_name(extras->events_out, id);
        write_name(extras->events_out, names_get(lists->events.items, lists->named_as[item]));
        end_row(extras->events_out);
    }
}

void extras_open(Extras *extras, Lists *lists)
{
    extras->lists = lists;
    extras->list_ids_out = extras->list_ids ? open_table(extras->list_ids, LIST_IDS_HEADER) : NULL;
    extras->events_out = extras->events ? open_table(extras->events, "list item") : NULL;
    extras->share = SAMPLE_ROWS / (1.0 + (double)sorter_count(lists->events.records));
    lists->visit = extras->list_ids || extras->events ? write_list : NULL;
    lists->context = extras;
}

void extras_close(const Extras *extras, size_t items, size_t pairs)
{
    const Lists *lists = extras->lists;
    if (extras->item_counts)
        write_item_counts(extras->item_counts, lists->events.items, lists->lists_with,
                          lists->pairing);
    if (extras->list_ids)
        writer_close(extras->list_ids_out);
    if (extras->events)
        writer_close(extras->events_out);
    if (extras->totals) {
        Writer *out = open_table(extras->totals, TOTALS_HEADER);
        write_count(out, lists->list_count);
        write_count(out, lists->row_count);
        write_count(out, items);
        write_count(out, pairs);
        end_row(out);
        writer_close(out);
    }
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
