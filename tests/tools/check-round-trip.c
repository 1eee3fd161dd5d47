// check-round-trip SEED: what is written reads back as it was, for any names and doubles.
#include "check.h"

#include "tables/matrix_table.h"
#include "tables/pairs_table.h"
#include "tables/pairs_writer.h"

#include <math.h>

static Names *awkward_names(Random *random, size_t count)
{
    Names *names = names_new();
    while (names_count(names) < count) {
        char *name = awkward_name(random);
        names_add(names, text_of(name));
        free(name);
    }
    return names;
}

static bool same_names(const Names *a, const Names *b)
{
    for (size_t id = 0; id < MIN(names_count(a), names_count(b)); id++)
        if (!text_equal(names_get(a, id), names_get(b, id)))
            return false;
    return names_count(a) == names_count(b);
}

static double any_double(Random *random)
{
    double values[] = {word_weight(random_bits(random)), random_normal(random),
                       (double)random_below(random, 2000), 1.234, NAN};
    double value = PICK(random, values);
    return isinf(value) ? NAN : value;
}

// Most tables are tiny, where a guess would go wrong, and some span several blocks.
static size_t any_size(Random *random, int round)
{
    return 1 + random_below(random, round % 50 == 0 ? 20000 : 6);
}

static void check_matrix(Random *random, int round)
{
    size_t rows = any_size(random, round), columns = 1 + random_below(random, 4);
    Matrix matrix = {rows,
                     columns,
                     allocate(rows * columns, sizeof(double)),
                     awkward_names(random, rows),
                     awkward_names(random, columns),
                     "item"};
    for (size_t i = 0; i < rows * columns; i++)
        matrix.values[i] = any_double(random);
    Writer *out = writer_open("matrix.tsv");
    write_matrix(out, &matrix, ALL_DECIMALS);
    writer_close(out);

    Matrix back = read_matrix("matrix.tsv", (Reading){0});
    REQUIRE(same_names(matrix.row_names, back.row_names), round);
    REQUIRE(same_names(matrix.column_names, back.column_names), round);
    for (size_t i = 0; i < rows * columns; i++)
        REQUIRE(back.values[i] == matrix.values[i] ||
                    (isnan(back.values[i]) && isnan(matrix.values[i])),
                round);
}

static void check_pairs(Random *random, int round)
{
    static const PairShape shapes[] = {
        {PAIR_GAPS, 1}, {PAIR_GAPS, 3}, {PAIR_COUNT, 1}, {PAIR_WEIGHT, 1}};
    PairShape shape = PICK(random, shapes);
    size_t count = any_size(random, round), words = 1 + shape.columns;
    Names *items = awkward_names(random, count + 1);
    free(names_sort(items));
    uint64_t *records = allocate(count, words * sizeof *records);
    for (size_t i = 0; i < count; i++) {
        records[i * words] = pair_key(i, i + 1);
        for (size_t word = 1; word < words; word++)
            records[i * words + word] =
                shape.kind == PAIR_WEIGHT ? weight_word(exp(20 * random_normal(random)))
                                          : random_bits(random) >> (20 + random_below(random, 44));
    }
    Writer *out = writer_open("pairs.tsv");
    const PairsFormat *format = start_pairs(out, items, shape);
    write_many_pairs(out, format, records, count);
    writer_close(out);

    SortedPairs back = read_pairs((const char *[]){"pairs.tsv"}, 1, (Reading){0}, 1 << 30);
    uint64_t *read = NULL;
    REQUIRE(back.shape.kind == shape.kind && back.shape.columns == shape.columns, round);
    REQUIRE(same_names(items, back.items), round);
    REQUIRE(sorter_next(back.records, &read) == count, round);
    REQUIRE(memcmp(read, records, count * words * sizeof *records) == 0, round);
    sorter_free(back.records);
    names_free(back.items);
    names_free(items);
    free(records);
}

int main(int argc, char **argv)
{
    Random random = seeded(argc, argv);
    for (int round = 0; round < 300; round++) {
        check_matrix(&random, round);
        check_pairs(&random, round);
    }
    return 0;
}
