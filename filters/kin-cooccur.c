#include "base/memory.h"
#include "cli/shared_options.h"
#include "counting/shards.h"
#include "tables/counts_table.h"
#include "tables/events_head.h"
#include "tables/events_table.h"
#include "tsv/numbers.h"

enum { USUAL_GAPS = 2 };

static size_t gaps = USUAL_GAPS, memory;
static const char *min_rating, *resample, *partners;
static bool items_only, every, merge, allow_empty, as_shards, describe;
static ListRules rules = {.min_lists = 1};
static Extras extras;

// Events that an earlier run wrote cannot be told from a user's own.
static bool never(Text start)
{
    (void)start;
    return false;
}

static const Program program = {
    .name = "kin-cooccur",
    .summary = "count the lists in which two items stand close together",
    .reads = "events: list, item, and perhaps rating or order; several files are read as one",
    .writes = "pairs in byte order: item1 item2 d0 d1 d2, or item1 item2 count for baskets",
    .details = "dK is the number of lists in which the two items stand with exactly K entries "
               "between them. Items that --min-lists or --top drop still take up their place.",
    .example = "kin-cooccur playlists.tsv > pairs.tsv\n"
               "kin-cooccur --min-rating max ratings.csv | kin-affinity -l movies.csv",
    .options =
        (const Option[]){
            {"gaps", .value = "K", .count = &gaps, .most = MAX_GAPS,
             .help = "the most entries between the items of a pair"},
            {"baskets", .flag = &rules.baskets,
             .help = "ignore order, and count the lists that hold both items"},
            {"min-rating", .value = "R|max", .text = &min_rating,
             .help = "keep the rows rated at least R, or the highest there is; implies --baskets"},
            {"partners", .value = "K|auto", .text = &partners,
             .help = "keep only each item's K strongest pairs, which bounds the work of long "
                     "lists; implies --baskets"},
            {"min-lists", .value = "N", .count = &rules.min_lists,
             .help = "drop items that are in fewer lists"},
            {"top", .value = "N", .count = &rules.top, .least = 1,
             .help = "keep the N items that are in most lists"},
            {"max-items", .value = "N", .count = &rules.max_items, .least = 2,
             .help = "leave out lists of more different items; implies --baskets"},
            {"items", .flag = &items_only, .help = "write each item's number of lists instead"},
            {"lists", .value = "FILE", .text = &extras.item_counts,
             .output.header = ITEM_COUNTS_HEADER,
             .help = "also write each paired item's number of lists there"},
            {"events", .value = "FILE", .text = &extras.events, .output.is_own = never,
             .help = "also write the rows that count to this new file; of over 2 million, a "
                     "sample of whole lists"},
            {"totals", .value = "FILE", .text = &extras.totals, .output.header = TOTALS_HEADER,
             .help = "also write the numbers of lists, rows, items and pairs there"},
            {"every", .flag = &every,
             .help = "count every occurrence of a pair, not every list; for one long log"},
            {"resample", .value = "SEED", .text = &resample,
             .help = "weigh each list by a Poisson(1) draw from the seed and its id"},
            {"pairs", .flag = &merge, .help = "read tables of pairs, and add them up"},
            {"shards", .flag = &as_shards, .help = "refuse a list that has rows in two files"},
            {"describe", .flag = &describe,
             .help = "read only each file's head, and write whether it is ordered, counted or "
                     "rated, and its names for list and item"},
            {"allow-empty", .flag = &allow_empty,
             .help = "write just the header if there are no pairs; for a shard of a larger input"},
            {"list-ids", .value = "FILE", .text = &extras.list_ids,
             .output.header = LIST_IDS_HEADER,
             .help = "also write the id of each list there, to check that shards share none"},
            {"memory", .value = "SIZE", .bytes = &memory, .least = 1,
             .help = "keep within this much, such as 2G, by using TMPDIR (default: half of what "
                     "the machine or its cgroup has)"},
            {"split", .value = "MARK|none", .text = &given.split,
             .help = "what stands between the items in a cell; by default the data tells"},
            COLUMNS_OPTION,
            HEADER_OPTIONS,
            ENCODING_OPTION,
            {0},
        },
};

static void refuse_contradictions(void)
{
    bool shapes_sequences = every || gaps != USUAL_GAPS;
    bool has_extras = extras.list_ids || extras.events || extras.totals;
    if (merge && (rules.baskets || shapes_sequences || rules.min_lists > 1 || rules.top ||
                  items_only || has_extras || as_shards || resample))
        fail_usage("--pairs takes counts as they are; the options for counting need the lists");
    if (rules.baskets && shapes_sequences)
        fail_usage("--gaps and --every are for lists in order, not for baskets or ratings");
    if (items_only && (resample || has_extras || extras.item_counts))
        fail_usage("--items writes one table, of the lists as they are; leave out --resample and "
                   "other outputs");
}

static double rating_threshold(void)
{
    double threshold = NAN;
    if (min_rating && strcmp(min_rating, "max") == 0)
        return HIGHEST_RATING;
    if (min_rating && !parse_number(text_of(min_rating), '.', &threshold))
        fail_usage("--min-rating takes a number or max, not '%s'", min_rating);
    return threshold;
}

static size_t most_partners(void)
{
    size_t most = partners ? AFFORDABLE : 0;
    if (partners && strcmp(partners, "auto") != 0 &&
        (!parse_count(text_of(partners), &most) || most == 0))
        fail_usage("--partners takes a number from 1 or auto, not '%s'", partners);
    return most;
}

static void count_lists(Strings files)
{
    PairShape shape = rules.baskets ? (PairShape){PAIR_COUNT, 1} : (PairShape){PAIR_GAPS, gaps + 1};
    Counting counting = {shape,
                         every,
                         allow_empty,
                         .may_drop_baskets = rules.max_items > 0,
                         .partners = most_partners(),
                         .memory = memory,
                         .extras = extras};
    if (!rules.max_items && !partners)
        rules.max_items = MAX_BASKET_ITEMS;
    Shards *shards = as_shards ? shards_new(files.values, files.count, memory / 8) : NULL;
    EventsRequest request = {.in_order = !rules.baskets,
                             .min_rating = rating_threshold(),
                             .may_be_empty = allow_empty,
                             .memory = shards ? memory - memory / 8 : memory,
                             .pair_columns = shape.columns,
                             .visit = shards ? shards_add : NULL,
                             .context = shards};
    Events events = read_events(files.values, files.count, main_reading(), request);
    if (shards)
        shards_check(shards, &events);
    Lists lists = gather_lists(events, rules, items_only || partners || extras.item_counts);
    if (items_only)
        print_item_counts(&lists, allow_empty);
    else
        print_pairs(&lists, counting);
}

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    rules.baskets |= min_rating || partners || rules.max_items;
    rules.resample = resample != NULL;
    if (resample && !parse_count(text_of(resample), &rules.seed))
        fail_usage("--resample takes a whole number, not '%s'", resample);
    refuse_contradictions();
    if (memory == 0)
        memory = memory_available() / 2;
    return_memory_promptly();

    if (describe)
        describe_events(files.values, files.count, main_reading());
    else if (merge)
        print_merged_pairs(read_pairs(files.values, files.count, main_reading(), memory),
                           extras.item_counts);
    else
        count_lists(files);

    return 0;
}
