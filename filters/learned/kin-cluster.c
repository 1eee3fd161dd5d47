#include "base/memory.h"
#include "cli/shared_options.h"
#include "learned/groups/chance.h"
#include "learned/groups/groups_table.h"
#include "learned/groups/meetings.h"
#include "learned/pairs/weighing.h"
#include "learned/similar/neighbours_table.h"
#include "tables/events_table.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"
#include "tsv/source.h"

static Search search = {.resolution = 1, .runs = 24, .seed = 1};
static const char *events_path, *groups_path, *stored_path;

static const Program program = {
    .name = "kin-cluster",
    .summary = "find groups of items that keep company, without labels",
    .reads = "pairs, such as kin-cooccur --baskets writes; with --events, only from a FILE or -",
    .writes = "labels, largest group first: " EXACT_LABELS_HEADER,
    .details =
        "A group is kept only if lists that did not form it bear it out. Pairs alone have no "
        "lists to hold out, so their groups are kept or left out all together. A group is "
        "named after the member that meets the others most. With --names, that is a title, "
        "and the items stay ids.",
    .example = "kin-cluster --events playlists.tsv > groups.tsv\n"
               "kin-cooccur --baskets playlists.tsv | kin-cluster --relate groups.tsv",
    .options =
        (const Option[]){
            {"events", .value = "FILE", .text = &events_path,
             .help = "the lists to check the groups on and, without pairs, to find them in"},
            {"resolution", .value = "X", .number = &search.resolution, .least = 0.01, .most = 100,
             .help = "below 1 for fewer and larger groups, above 1 for more and smaller"},
            {"check", .value = "FILE", .text = &stored_path,
             .help = "instead write those of these groups that the lists bear out"},
            {"relate", .value = "FILE", .text = &groups_path,
             .help = "instead write how often every two of these groups meet, from -1 to 1"},
            SEED_OPTION(&search.seed),
            NAMES_OPTIONS,
            COLUMNS_OPTION,
            HEADER_OPTIONS,
            ENCODING_OPTION,
            {0},
        },
};

static void print_groups(const Grouping *grouping, const bool *is_real, const Names *items,
                         const Names *titles, const double *meetings)
{
    Writer *out = writer_open(NULL);
    Written kept = write_groups(out, grouping, is_real, items, titles, meetings);
    writer_close(out);
    if (kept.groups == 0) {
        note("the lists show no more pattern than chance, so there are no groups%s",
             events_path ? "" : "; --events can find a weaker pattern than pairs alone");
        return;
    }
    note("found %zu group%s, with %zu of the %zu items%s", kept.groups, plural(kept.groups),
         kept.items, names_count(items),
         events_path ? "" : "; give --events to check each against chance");
    if (kept.groups < grouping->count)
        note("left out %zu more, which other lists do not bear out", grouping->count - kept.groups);
    if (grouping->dissolved)
        note("dissolved the smaller groups, being too many; raise --resolution for more");
}

static Sample read_sample(Reading how)
{
    EventsRequest request = {.min_rating = NAN, .memory = memory_available() / 2};
    Events events = read_events(&events_path, 1, how, request);
    return sample_of(&events);
}

static void group_lists(void)
{
    Sample sample = read_sample(main_reading());
    const Names *titles = given_titles(sample.items);
    Network network = network_of_lists(&sample.lists, names_count(sample.items));
    Grouping grouping = find_groups(&network, search);
    double *meetings = meetings_in_lists(&grouping, &sample.lists, network.size);
    bool *is_real = borne_out(&grouping, sample.items, &sample, search);
    print_groups(&grouping, is_real, sample.items, titles, meetings);
}

static bool share_an_item(const Names *some, const Names *others)
{
    for (size_t i = 0; i < names_count(some); i++)
        if (names_find(others, names_get(some, i)) != NO_NAME)
            return true;
    return false;
}

// Empty without --events.
static Sample sample_beside(const Graph *graph)
{
    Sample sample = events_path ? read_sample((Reading){.encoding = given.encoding}) : (Sample){0};
    if (events_path && !share_an_item(sample.items, graph->items))
        fail_at(source_name(events_path), 0,
                "none of its items is in the pairs; count them from it");
    return sample;
}

static void group_pairs(const Graph *graph, bool has_counts)
{
    const Names *titles = given_titles(graph->items);
    Sample sample = sample_beside(graph);
    Network network = network_of_pairs(graph, has_counts);
    Grouping grouping = find_groups(&network, search);
    bool *is_real = judge_groups(&grouping, graph, has_counts, &sample, search);
    const double *meetings = margins_of(graph, grouping.group_of).totals;
    print_groups(&grouping, is_real, graph->items, titles, meetings);
}

static void check_groups(const Graph *graph, bool has_counts)
{
    Labels labels = read_labels(stored_path, side_reading(), graph->items, 1);
    Sample sample = sample_beside(graph);
    const bool *is_real = judge_stored(&labels, graph, has_counts, &sample, search);
    Writer *out = writer_open(NULL);
    write_labels(out, &labels, is_real, "found");
    writer_close(out);

    size_t count = names_count(labels.categories), failing = 0, largest = 0;
    for (size_t group = 0; group < count; group++)
        if (!is_real[group] && failing++ == 0)
            largest = group;
    if (failing)
        note("left out %zu of the %zu groups, such as '%.*s', which these lists do not bear out",
             failing, count, SHOWN(names_get(labels.categories, largest)));
}

int main(int argc, char **argv)
{
    Strings operands = parse_arguments(&program, argc, argv), files = input_files(operands, 0);
    if (groups_path && (events_path || stored_path))
        fail_usage("--relate takes pairs alone; leave out %s",
                   events_path ? "--events" : "--check");
    if (events_path && !stored_path && operands.count == 0) {
        group_lists();
        return 0;
    }
    bool has_counts = false;
    Graph graph = read_meetings_graph(files.values, files.count, main_reading(), &has_counts);
    if (groups_path) {
        Labels labels = read_labels(groups_path, side_reading(), graph.items, 1);
        Matrix related = relate_groups(&labels, &graph);
        Writer *out = writer_open(NULL);
        write_matrix(out, &related, 4);
        writer_close(out);
    } else if (stored_path) {
        check_groups(&graph, has_counts);
    } else {
        group_pairs(&graph, has_counts);
    }
    return 0;
}
