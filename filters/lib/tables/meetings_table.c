#include "tables/meetings_table.h"

#include "base/memory.h"
#include "base/unicode.h"
#include "names/matcher.h"
#include "tsv/cells.h"

#include <math.h>
#include <stdlib.h>

enum { UNJUDGED, IGNORED, ASKED };

struct Meetings {
    Names *asked;      // folded: which letter case is meant is known only once all items are
    uint8_t *verdicts; // by the reader's id of each item
    size_t judged, verdict_capacity;
    Names *pairs; // "ITEM\tOTHER"
    MeetingCounts *counts;
    size_t count_capacity, gaps;
    bool has_weights;
};

Meetings *meetings_new(void)
{
    Meetings *meetings = allocate(1, sizeof *meetings);
    *meetings = (Meetings){.asked = names_new(), .pairs = names_new()};
    return meetings;
}

void meetings_ask(Meetings *meetings, const char *typed)
{
    if (!is_utf8(text_of(typed)))
        return;
    char *key = name_key(text_of(typed));
    names_add(meetings->asked, text_of(key));
    free(key);
}

static bool is_asked(Meetings *meetings, uint32_t id, const Rows *rows, size_t row, size_t column)
{
    while (meetings->judged <= id) {
        meetings->verdicts =
            grow(meetings->verdicts, &meetings->verdict_capacity, meetings->judged + 1, 1);
        meetings->verdicts[meetings->judged++] = UNJUDGED;
    }
    if (meetings->verdicts[id] == UNJUDGED) {
        char *name = cell_string(rows, row, column), *key = name_key(text_of(name));
        bool found = names_find(meetings->asked, text_of(key)) != NO_NAME;
        meetings->verdicts[id] = found ? ASKED : IGNORED;
        free(name);
        free(key);
    }
    return meetings->verdicts[id] == ASKED;
}

static char *pair_name(Text item, Text other)
{
    return format_string("%.*s\t%.*s", (int)item.length, item.bytes, (int)other.length,
                         other.bytes);
}

static void add_row(Meetings *meetings, const char *item, const char *other, const Rows *rows,
                    size_t row, const PairColumns *columns)
{
    char *name = pair_name(text_of(item), text_of(other));
    size_t known = names_count(meetings->pairs), id = names_add(meetings->pairs, text_of(name));
    free(name);
    meetings->counts =
        grow(meetings->counts, &meetings->count_capacity, id + 1, sizeof(MeetingCounts));
    MeetingCounts *counts = &meetings->counts[id];
    if (id == known)
        *counts = (MeetingCounts){0};
    for (size_t gap = 0; gap < columns->shape.columns; gap++) {
        double count = (double)cell_count(rows, row, columns->value[gap]);
        counts->at_gap[gap] += count;
        counts->total += count;
    }
}

void gather_meetings(void *context, const Rows *rows, const PairColumns *columns,
                     const PairItems *items)
{
    Meetings *meetings = context;
    meetings->gaps = columns->shape.kind == PAIR_GAPS ? columns->shape.columns : 0;
    meetings->has_weights |= columns->shape.kind == PAIR_WEIGHT || !columns->is_named;
    const size_t column[2] = {columns->first, columns->second};
    for (size_t row = 0, run = 0; row < rows->count && !meetings->has_weights; row++) {
        run += row == items->run_start[run + 1];
        const uint32_t id[2] = {items->first[run], items->second[row]};
        for (size_t end = 0; end < 2 && id[0] != id[1]; end++) {
            if (!is_asked(meetings, id[end], rows, row, column[end]))
                continue;
            char *item = cell_string(rows, row, column[end]);
            char *other = cell_string(rows, row, column[1 - end]);
            add_row(meetings, item, other, rows, row, columns);
            add_row(meetings, item, "", rows, row, columns);
            free(item);
            free(other);
        }
    }
}

size_t meetings_gaps(const Meetings *meetings)
{
    return meetings->gaps;
}

MeetingCounts meetings_of(const Meetings *meetings, Text item, Text other)
{
    if (meetings->has_weights)
        return (MeetingCounts){.total = NAN};
    char *name = pair_name(item, other);
    uint32_t id = names_find(meetings->pairs, text_of(name));
    free(name);
    return id == NO_NAME ? (MeetingCounts){0} : meetings->counts[id];
}
