#include "learned/pairs/meetings_table.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "data/pairs.h"
#include "names/matcher.h"
#include "tsv/cells.h"

#include <stdlib.h>

typedef struct MetItem {
    char *name; // NULL until it is met
    bool is_kept;
} MetItem;

void meetings_ask(Meetings *meetings, const char *typed)
{
    if (!is_utf8(text_of(typed)))
        return;
    char *key = name_key(text_of(typed));
    names_add(meetings->asked, text_of(key));
    free(key);
}

static bool is_kept(Meetings *meetings, uint32_t id, const Rows *rows, size_t row, size_t column)
{
    meetings->items = grow(meetings->items, &meetings->item_capacity, id + 1, sizeof(MetItem));
    while (meetings->item_count <= id)
        meetings->items[meetings->item_count++] = (MetItem){0};
    MetItem *item = &meetings->items[id];
    if (!item->name) {
        item->name = cell_string(rows, row, column);
        char *key = name_key(text_of(item->name));
        item->is_kept = meetings->keeps_all || names_find(meetings->asked, text_of(key)) != NO_NAME;
        free(key);
    }
    return item->is_kept;
}

void gather_meetings(void *context, const Rows *rows, const PairColumns *columns,
                     const PairItems *items)
{
    Meetings *meetings = context;
    meetings->are_weights |= columns->shape.kind == PAIR_WEIGHT || !columns->is_named;
    size_t gaps = meetings->gaps = columns->shape.kind == PAIR_GAPS ? columns->shape.columns : 0;
    for (size_t row = 0, run = 0; row < rows->count && gaps > 0; row++) {
        run += row == items->run_start[run + 1];
        uint32_t first = items->first[run], second = items->second[row];
        bool keeps_first = is_kept(meetings, first, rows, row, columns->first);
        bool keeps_second = is_kept(meetings, second, rows, row, columns->second);
        if (first == second || !(keeps_first || keeps_second))
            continue;
        meetings->records = grow(meetings->records, &meetings->word_capacity,
                                 meetings->words + 1 + gaps, sizeof(uint64_t));
        meetings->records[meetings->words++] = pair_key(first, second);
        for (size_t gap = 0; gap < gaps; gap++)
            meetings->records[meetings->words++] = pair_count(rows, row, columns, gap);
    }
}

Matrix meetings_of(const Meetings *meetings, const Graph *graph, size_t item)
{
    Text name = names_get(graph->items, item);
    uint32_t own = 0;
    while (own < meetings->item_count &&
           !(meetings->items[own].name && text_equal(text_of(meetings->items[own].name), name)))
        own++;
    Matrix counts = matrix_new(graph->size, meetings->gaps);
    for (size_t at = 0; at < meetings->words; at += 1 + meetings->gaps) {
        const uint64_t *record = meetings->records + at;
        uint32_t first = (uint32_t)(*record >> 32), second = (uint32_t)*record;
        if (first != own && second != own)
            continue;
        const char *other = meetings->items[first == own ? second : first].name;
        double *row = matrix_row(&counts, names_find(graph->items, text_of(other)));
        for (size_t gap = 0; gap < meetings->gaps; gap++)
            row[gap] += (double)record[1 + gap];
    }
    return counts;
}
