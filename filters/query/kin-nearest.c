#include "base/memory.h"
#include "cli/shared_options.h"
#include "mds/rows.h"
#include "nearest/neighbours.h"
#include "tables/item_sets_table.h"
#include "tables/labels_table.h"
#include "tables/matrix_table.h"
#include "tsv/source.h"

enum { NEIGHBOURS_PER_TASK = 4096 };

static size_t number = 5;
static Strings items;
static bool cosine;

static const Program program = {
    .name = "kin-nearest",
    .summary = "find the rows of a matrix that are nearest to each row",
    .operands = "[FILE]",
    .reads = "a matrix without NA, such as kin-affinity's",
    .writes = "item rank neighbour distance",
    .details =
        "The search is exact. Distances are Euclidean; an item is not its own neighbour, and "
        "neighbours at the same distance come in the byte order of their names.",
    .example = "kin-nearest --same genres.tsv affinity.tsv",
    .options =
        (const Option[]){
            {"number", 'n', "N", .count = &number, .least = 1, .help = "neighbours for each item"},
            {"item", .value = "NAME", .texts = &items,
             .help = "only this item's neighbours; may be repeated"},
            {"cosine", .flag = &cosine,
             .help = "measure 1 - the cosine between two rows, which ignores their lengths"},
            {"same", .value = "LABELS", .text = &given.labels,
             .help = "only neighbours that share a category with the item"},
            LABEL_COLUMNS_OPTION,
            NAMES_OPTIONS,
            HEADER_OPTIONS,
            ENCODING_OPTION,
            {0},
        },
};

typedef struct {
    const Names *names;
    const uint32_t *rows; // those asked about; NULL for all
    size_t count, wanted, rows_per_task;
    const Neighbour *lists;
    double unit;
} Answer;

static void write_part(void *context, size_t task, Writer *out)
{
    const Answer *answer = context;
    size_t start = task * answer->rows_per_task;
    for (size_t i = start; i < MIN(start + answer->rows_per_task, answer->count); i++) {
        Text item = names_get(answer->names, answer->rows ? answer->rows[i] : i);
        const Neighbour *list = answer->lists + i * answer->wanted;
        for (size_t rank = 0; rank < answer->wanted && !is_vacancy(list[rank]); rank++) {
            double distance = list[rank].distance * answer->unit;
            write_name(out, item);
            write_count(out, rank + 1);
            write_name(out, names_get(answer->names, list[rank].row));
            // Between rows of length 1 this is 1 - cosine, without the digits lost in subtracting.
            write_number(out, cosine ? MIN(distance * distance / 2, 2) : distance);
            end_row(out);
        }
    }
}

static void note_lonely(const Answer *answer)
{
    size_t lonely = 0;
    for (size_t i = 0; i < answer->count; i++)
        lonely += is_vacancy(answer->lists[i * answer->wanted]);
    if (lonely)
        note("left out %zu item%s with no other %s", lonely, plural(lonely),
             given.labels ? "of the same category" : "to compare with");
}

int main(int argc, char **argv)
{
    const char *path = input_file(parse_arguments(&program, argc, argv), 0);
    Matrix matrix = read_matrix(path, main_reading());
    require_no_na(&matrix, path);
    const Names *names = matrix.row_names;
    Labels labels =
        given.labels ? read_groups(given.labels, label_reading(), names, 1) : (Labels){0};
    const Labels *same = given.labels ? &labels : NULL;

    size_t zero_row = cosine ? normalise_rows(&matrix) : SIZE_MAX;
    if (zero_row != SIZE_MAX)
        fail_at(source_name(path), 0,
                "row \"%.*s\" is all zeros, so it has no cosine; remove it or leave out --cosine",
                SHOWN(names_get(names, zero_row)));

    Answer answer = {given_titles(names), .count = matrix.rows,
                     .wanted = MAX(MIN(number, matrix.rows - 1), 1)};
    if (items.count) {
        ItemSets asked = typed_item_set(items.values, items.count, names, answer.names);
        answer.rows = asked.items;
        answer.count = asked.start[1];
    }
    require_neighbour_count(answer.count, answer.wanted);

    answer.unit = scale_to_unit(&matrix);
    Space space = {&matrix, inverse_order(names_order(names), matrix.rows), answer.wanted};
    answer.lists = answer.rows ? nearest_to_some(&space, same, answer.rows, answer.count)
                               : nearest_to_all(&space, same);
    note_lonely(&answer);

    Writer *out = writer_open(NULL);
    write_header(out, "item rank neighbour distance");
    answer.rows_per_task = NEIGHBOURS_PER_TASK / answer.wanted + 1;
    write_in_parallel(out, (answer.count - 1) / answer.rows_per_task + 1, write_part, &answer);
    writer_close(out);
    return 0;
}
