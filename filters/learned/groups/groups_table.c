#include "learned/groups/groups_table.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/unique_names.h"
#include "data/item_sets.h"

Written write_groups(Writer *out, const Grouping *grouping, const bool *is_real, const Names *items,
                     const Names *titles, const double *meetings)
{
    size_t size = names_count(items), count = 0;
    uint32_t *order = descending_order(meetings, size, 1);
    uint64_t *entries = allocate(size, sizeof *entries);
    for (const uint32_t *item = order; item < order + size; item++)
        if (grouping->group_of[*item] != NO_NAME && is_real[grouping->group_of[*item]])
            entries[count++] = (uint64_t)grouping->group_of[*item] << 32 | *item;
    ItemSets members = item_sets_of(entries, count, grouping->count, size);
    UniqueNames taken = {.names = names_new()};
    write_header(out, EXACT_LABELS_HEADER);
    for (const size_t *start = members.start; start < members.start + members.count; start++) {
        if (start[0] == start[1])
            continue;
        char *title = format_string("%.*s …", SHOWN(names_get(titles, members.items[*start])));
        Text name = names_get(taken.names, add_unique_name(&taken, text_of(title)));
        for (size_t i = start[0]; i < start[1]; i++)
            write_label(out, names_get(items, members.items[i]), name, "found");
    }
    return (Written){names_count(taken.names), count};
}
