#include "learned/groups/groups_table.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/unique_names.h"

Written write_groups(Writer *out, const Grouping *grouping, const bool *is_real, const Names *items,
                     const Names *titles, const double *meetings)
{
    size_t size = names_count(items), count = 0;
    uint32_t *order = descending_order(meetings, size, 1);
    uint64_t *entries = allocate(size, sizeof *entries);
    for (const uint32_t *item = order; item < order + size; item++)
        if (grouping->group_of[*item] != NO_NAME && is_real[grouping->group_of[*item]])
            entries[count++] = (uint64_t)grouping->group_of[*item] << 32 | *item;
    sort_records(entries, count, 1, HIGH_HALF);
    UniqueNames taken = {.names = names_new()};
    write_header(out, EXACT_LABELS_HEADER);
    Text name = {0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || entries[i] >> 32 != entries[i - 1] >> 32) {
            char *title = format_string("%.*s …", SHOWN(names_get(titles, (uint32_t)entries[i])));
            name = names_get(taken.names, add_unique_name(&taken, text_of(title)));
        }
        write_label(out, names_get(items, (uint32_t)entries[i]), name, "found");
    }
    return (Written){names_count(taken.names), count};
}
