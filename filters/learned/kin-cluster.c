#include "base/memory.h"
#include "base/sort.h"
#include "base/unique_names.h"
#include "cli/shared_options.h"
#include "learned/groups/groups.h"
#include "learned/similar/neighbours_table.h"
#include "tsv/writer.h"

#include <stdlib.h>

static double resolution = 1;
static size_t seed = 1;

static const Program program = {
    .name = "kin-cluster",
    .summary = "find groups of items that keep company, without labels",
    .reads = "pairs, such as kin-cooccur's; best with --baskets",
    .writes = "labels, largest group first: item category",
    .details = "Groups are Leiden communities among each item's nearest neighbours, and are named "
               "after their best-known typical members. Items with too little evidence get no "
               "label; kin-suggest can place them. With --names, the groups' names are made of "
               "titles, and the items stay ids.",
    .example = "kin-cooccur --baskets playlists.tsv | kin-cluster > groups.tsv",
    .options =
        (const Option[]){
            {"resolution", .value = "X", .number = &resolution, .least = 0.01, .most = 100,
             .help = "below 1 for fewer and larger groups, above 1 for more and smaller"},
            SEED_OPTION(&seed),
            NAMES_OPTIONS,
            COLUMNS_OPTION,
            HEADER_OPTIONS,
            ENCODING_OPTION,
            {0},
        },
};

// "George Strait, Alan Jackson …" for each group.
static const Names *name_groups(const Grouping *grouping, const Names *titles)
{
    UniqueNames unique = {.names = names_new()};
    for (const Group *group = grouping->groups; group < grouping->groups + grouping->count;
         group++) {
        char *name = format_string("%.*s, %.*s%s", SHOWN(names_get(titles, group->exemplars[0])),
                                   SHOWN(names_get(titles, group->exemplars[1])),
                                   group->size > EXEMPLARS ? " …" : "");
        // A bar would split the label in two.
        for (char *bar = strchr(name, '|'); bar; bar = strchr(bar, '|'))
            *bar = '/';
        add_unique_name(&unique, text_of(name));
        free(name);
    }
    return unique.names;
}

static void print_groups(const Grouping *grouping, const Names *items, const Names *names)
{
    size_t size = names_count(items), labelled = 0;
    uint64_t *entries = allocate(size, sizeof *entries);
    for (size_t item = 0; item < size; item++)
        if (grouping->group_of[item] != NO_NAME)
            entries[labelled++] = (uint64_t)grouping->group_of[item] << 32 | item;
    sort_records(entries, labelled, 1, HIGH_HALF);
    Writer *out = writer_open(NULL);
    write_header(out, "item category");
    for (size_t i = 0; i < labelled; i++) {
        write_name(out, names_get(items, (uint32_t)entries[i]));
        write_name(out, names_get(names, entries[i] >> 32));
        end_row(out);
    }
    free(entries);
    writer_close(out);
    note("found %zu group%s, with %zu of the %zu items", grouping->count, plural(grouping->count),
         labelled, size);
}

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    bool has_counts = false;
    Graph graph = read_meetings_graph(files.values, files.count, main_reading(), &has_counts);
    const Names *titles = given_titles(graph.items);
    Grouping grouping = find_groups(&graph, has_counts, resolution, seed);
    if (grouping.count == 0)
        fail("the pairs form no groups; lower --resolution, or count more lists");
    print_groups(&grouping, graph.items, name_groups(&grouping, titles));
    if (grouping.dissolved)
        note("left out %zu smaller group%s; raise --resolution for more", grouping.dissolved,
             plural(grouping.dissolved));
    if (grouping.rests_on_single_lists)
        note("few pairs share more than one list, so the groups mostly mirror single lists");
    return 0;
}
