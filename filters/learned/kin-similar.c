#include "base/memory.h"
#include "cli/shared_options.h"
#include "learned/similar/neighbours_table.h"
#include "names/matcher.h"
#include "tables/item_sets_table.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"
#include "tsv/source.h"

static size_t number = 5;
static Strings typed_items;
static const char *items_path, *item_columns, *matrix_path;
static bool together;

static const Program program = {
    .name = "kin-similar",
    .summary = "find what each item is played or bought with",
    .reads = "pairs, such as kin-cooccur's; best with --baskets",
    .writes = "item rank neighbour distance similarity lists; with --together, "
              "[list] rank item distance similarity lists",
    .details = "Similarity, from 0 to 1, is the number of lists that hold both items, against how "
               "popular the two are; pairs that met only a few times count for less. Distance is "
               "-ln(similarity). With gaps, `lists` is d0 + d1 + d2. Ties share a rank, and a long "
               "one for the last place is left out.",
    .example = "kin-cooccur --baskets playlists.tsv | kin-similar --item Metallica\n"
               "kin-similar --together --item flour --item sugar pairs.tsv",
    .options =
        (const Option[]){
            {"number", 'n', "N", .count = &number, .least = 1, .help = "neighbours for each item"},
            {"item", .value = "NAME", .texts = &typed_items,
             .help = "only this item's neighbours; may be repeated"},
            {"items", .value = "FILE", .text = &items_path,
             .help = "the same for each item in this table"},
            {"item-columns", .value = "ROLE=COLUMN,...", .text = &item_columns,
             .help = "that table's columns, by name or number, as in item=2,list=1"},
            {"together", .flag = &together,
             .help = "what goes with all of those items, or with each list that the table has"},
            {"matrix", .value = "FILE", .text = &matrix_path,
             .help = "favour neighbours with a like row in this matrix, such as kin-suggest's"},
            LABEL_OPTIONS(false),
            NAMES_OPTIONS,
            COLUMNS_OPTION,
            ENCODING_OPTION,
            {0},
        },
};

static void refuse_contradictions(void)
{
    if (typed_items.count && items_path)
        fail_usage("give the items with either --item or --items");
    if (together && !typed_items.count && !items_path)
        fail_usage("--together needs items; give them with --item or --items");
    if (given.labels && !matrix_path)
        fail_usage("-l adds to a matrix; give --matrix too, such as kin-suggest's");
}

static void weigh_in_matrix(Similarity *similarity, const Names *items)
{
    Matrix matrix = read_matrix(matrix_path, (Reading){0});
    require_no_na(&matrix, matrix_path);
    uint32_t *rows = match_names(items, matrix.row_names);
    size_t missing = 0;
    for (size_t item = 0; item < names_count(items); item++)
        missing += rows[item] == NO_NAME;
    if (missing == names_count(items))
        fail_at(source_name(matrix_path), 0, "no item of the pairs has a row; make it from them");
    if (missing > 0)
        note_at(source_name(matrix_path), 0, "%zu of %zu items have no row, and so rank lower",
                missing, names_count(items));
    Labels labels =
        given.labels ? read_labels(given.labels, label_reading(), items, 1) : (Labels){0};
    uint32_t *columns = given.labels ? match_names(labels.categories, matrix.column_names) : NULL;
    weigh_in(similarity, &matrix, rows, given.labels ? &labels : NULL, columns);
    matrix_free(&matrix);
}

static ItemSets asked_sets(const Names *ids, MatchTable *table)
{
    Reading how = side_reading();
    how.columns = item_columns;
    ItemSets sets =
        items_path
            ? read_item_sets(items_path, how, ids, table->titles, together ? &table->lists : NULL)
            : typed_item_set(typed_items.values, typed_items.count, ids, table->titles);
    if (!together) {
        // Each item is then a set of its own.
        sets.count = sets.start[1];
        sets.start = reallocate(sets.start, sets.count + 1, sizeof *sets.start);
        for (size_t set = 0; set <= sets.count; set++)
            sets.start[set] = set;
        table->asked = sets.items;
    }
    return sets;
}

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    refuse_contradictions();
    MatchTable table = {.is_of_sets = together};
    Graph graph = read_meetings_graph(files.values, files.count, main_reading(), &table.has_counts);
    table.titles = given_titles(graph.items);
    table.wanted = MIN(number, graph.size - 1);

    bool asks_all = !items_path && !typed_items.count;
    ItemSets sets = asks_all ? (ItemSets){.count = graph.size} : asked_sets(graph.items, &table);
    table.count = sets.count;
    require_neighbour_count(table.count, table.wanted);

    Similarity similarity = similarity_new(&graph, table.has_counts, NEIGHBOUR_WEIGHTING);
    if (matrix_path)
        weigh_in_matrix(&similarity, graph.items);
    table.matches = asks_all ? most_similar(&similarity, table.wanted)
                             : most_similar_to_sets(&similarity, &sets, table.wanted);
    print_matches(&table);
    return 0;
}
