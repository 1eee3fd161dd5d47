#include "sniff/flags.h"

#include "base/memory.h"
#include "sniff/usual_names.h"
#include "tsv/numbers.h"

typedef enum { BLANK, UNSET, SET, NO_FLAG } Flag;

static Flag flag_of(Text cell)
{
    static const char *const words[][2] = {
        {"0", "1"}, {"false", "true"}, {"f", "t"}, {"no", "yes"}, {"n", "y"}, {"-", "x"},
    };
    for (size_t i = 0; i < LENGTH(words); i++)
        for (size_t is_set = 0; is_set < 2; is_set++)
            if (text_is_like(cell, words[i][is_set]))
                return is_set ? SET : UNSET;
    double value = 0;
    if (parse_number(cell, '.', &value) || parse_number(cell, ',', &value))
        return value == 1 ? SET : value == 0 ? UNSET : NO_FLAG;
    return is_undefined(cell) ? BLANK : NO_FLAG;
}

// What the column mostly holds. A few other cells leave it a column of flags, so that a mistyped
// one is an error and does not lose a category.
static Flag flag_of_column(const Rows *sample, size_t column)
{
    size_t counts[NO_FLAG + 1] = {0};
    for (size_t row = 0; row < sample->count; row++)
        counts[flag_of(cell_text(sample, row, column))]++;
    if (counts[BLANK] == sample->count)
        return BLANK;
    return 3 * counts[NO_FLAG] <= counts[UNSET] + counts[SET] ? SET : NO_FLAG;
}

Flags find_flags(const Rows *sample, size_t item_column)
{
    size_t width = table_width(sample->table), count = 0;
    Flags flags = {0};
    for (size_t column = 0; column < width; column++) {
        if (column == item_column || flag_of_column(sample, column) != SET)
            continue;
        flags = (Flags){count++ ? flags.first : column, .end = column + 1};
    }
    if (count < 2)
        return (Flags){0};
    flags.first_row_names = table_header(sample->table, flags.first).length == 0 &&
                            flag_of(cell_text(sample, 0, flags.first)) == NO_FLAG &&
                            flag_of(cell_text(sample, 0, flags.end - 1)) == NO_FLAG;
    // Where only what is set is marked, a rare category may be blank in all these rows.
    while (flags.end < width && table_header(sample->table, flags.end).length &&
           flag_of_column(sample, flags.end) == BLANK)
        flags.end++;
    while (flags.first > 0 && table_header(sample->table, flags.first - 1).length &&
           flag_of_column(sample, flags.first - 1) == BLANK)
        flags.first--;
    return flags;
}

char *flag_category(const Rows *sample, Flags flags, size_t column)
{
    // MovieLens 100K's u.item names its flags only in its README. The first is `unknown`.
    static const char *const movielens[] = {"",           "Action",  "Adventure", "Animation",
                                            "Children's", "Comedy",  "Crime",     "Documentary",
                                            "Drama",      "Fantasy", "Film-Noir", "Horror",
                                            "Musical",    "Mystery", "Romance",   "Sci-Fi",
                                            "Thriller",   "War",     "Western"};
    enum { MOVIELENS_FIRST = 5 };
    Text name = flags.first_row_names ? cell_text(sample, 0, column)
                                      : untyped_name(table_header(sample->table, column));
    if (name.length > 0)
        return text_copy(name);
    if (flags.first == MOVIELENS_FIRST && flags.end == table_width(sample->table) &&
        flags.end - flags.first == LENGTH(movielens))
        return text_copy(text_of(movielens[column - flags.first]));
    return format_string("%zu", column + 1);
}

bool flag_is_set(const Rows *rows, size_t row, size_t column)
{
    Text cell = cell_text(rows, row, column);
    Flag flag = flag_of(cell);
    if (flag == NO_FLAG)
        fail_row(rows, row,
                 "'%.*s' in column %zu is neither 0 nor 1; correct it, or keep just the ids and "
                 "the categories with kin-select --cols",
                 SHOWN(cell), column + 1);
    return flag == SET;
}
