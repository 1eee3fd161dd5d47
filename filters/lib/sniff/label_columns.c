#include "sniff/label_columns.h"

#include "base/memory.h"
#include "base/messages.h"
#include "sniff/flags.h"
#include "sniff/usual_names.h"

#define PLAIN_CATEGORY_COLUMNS USUAL_GENRES " *genre *category *categories listedin"
#define CATEGORY_COLUMNS                                                                           \
    PLAIN_CATEGORY_COLUMNS " genre1 " USUAL_CATEGORIES " *author keyword subject style domain"

// A few other cells leave it a column of flags, so that a mistyped one is an error and does not
// lose a category. Where only what is set is marked, a rare category may be blank in the head.
static FlagColumns find_flags(const Schema *schema, Head *head)
{
    size_t rows = head_rows(head, SIZE_MAX), count = 0, blanks = 0;
    FlagColumns flags = {0};
    for (size_t column = 0; column < schema->dialect.width; column++) {
        FlagCounts has = count_flags(head, column, 0, rows);
        size_t others = has.of[FLAG_QUANTITY] + has.of[NO_FLAG];
        if (has.of[FLAG_BLANK] == rows && column_name(schema, column).length > 0) {
            blanks++;
            flags.end += count > 0 && flags.end == column;
            continue;
        }
        if (column != field_column(schema, LABEL_ITEM) && has.of[FLAG_BLANK] < rows &&
            3 * others <= has.of[FLAG_UNSET] + has.of[FLAG_SET])
            flags = (FlagColumns){count++ ? flags.first : column - blanks, .end = column + 1};
        blanks = 0;
    }
    return count < 2 ? (FlagColumns){0} : flags;
}

static void name_flags(FlagColumns *flags, Schema *schema, Head *head)
{
    // MovieLens 100K's u.item names its flags only in its README. The first is `unknown`.
    Text movielens = text_of(" Action Adventure Animation Children's Comedy Crime Documentary "
                             "Drama Fantasy Film-Noir Horror Musical Mystery Romance Sci-Fi "
                             "Thriller War Western");
    bool is_movielens = flags->first == 5 && flags->end == 24 && schema->dialect.width == 24;
    // A header is taken for data if it holds a number or an item.
    bool first_row_names = !schema->header_line && head_row(head, 1) &&
                           flag_of(head_cell(head, 0, flags->first)) >= FLAG_QUANTITY &&
                           flag_of(head_cell(head, 0, flags->end - 1)) >= FLAG_QUANTITY;
    flags->categories = allocate(flags->end, sizeof *flags->categories);
    for (size_t column = flags->first; column < flags->end; column++) {
        Text name = first_row_names ? head_cell(head, 0, column)
                                    : untyped_name(column_name(schema, column));
        bool is_named = name.length > 0 || (is_movielens && text_split(&movielens, ' ', &name));
        flags->categories[column] = is_named ? text_copy(name) : format_string("%zu", column + 1);
    }
    if (first_row_names)
        start_data_at(schema, head, 1);
    note_at(head->file, 0, "columns %zu to %zu are read as flags, one for each category",
            flags->first + 1, flags->end);
}

// Without names to go by, as in MovieLens' movies.dat: the column with most cells such as A|B.
static size_t column_of_lists(const Schema *schema, Head *head)
{
    size_t rows = head_rows(head, SAMPLE_ROWS), best = NO_COLUMN, most = 0;
    for (size_t column = 0; column < schema->dialect.width; column++) {
        size_t lists = 0;
        for (size_t row = 0; column != field_column(schema, LABEL_ITEM) && row < rows; row++)
            lists += text_has(head_cell(head, row, column), '|');
        best = lists > most ? column : best;
        most = MAX(most, lists);
    }
    if (10 * most < rows || best == NO_COLUMN) // a title may hold a bar too
        fail_at(head->file, head->first_line, "%s", schema->unassigned);
    return best;
}

static void inspect(Schema *schema, Head *head, Reading how, const Layout *layout)
{
    (void)how;
    RoleColumns *category = &schema->fields[LABEL_CATEGORY];
    FlagColumns *flags = layout->found;
    if (category->is_chosen)
        return;
    if (!category->count ||
        !is_usual_name(CATEGORY_COLUMNS, column_name(schema, *category->columns)))
        *flags = find_flags(schema, head);
    if (flags->end > 0) {
        category->count = 0;
        name_flags(flags, schema, head);
        return;
    }
    if (!category->count)
        *category = one_column(column_of_lists(schema, head));

    // The choice goes without saying if just this column is plainly called a category.
    Text name = column_name(schema, *category->columns);
    size_t plain = 0;
    for (size_t other = 0; other < schema->dialect.width; other++)
        plain += is_usual_name(PLAIN_CATEGORY_COLUMNS, column_name(schema, other));
    if (schema->dialect.width > 2 && !schema->is_own &&
        (plain != 1 || !is_usual_name(PLAIN_CATEGORY_COLUMNS, name)))
        note_at(
            head->file, 0,
            "the categories are taken from column %zu%s%.*s; %s category=COLUMN chooses another",
            *category->columns + 1, name.length ? ", " : "", SHOWN(name), layout->option);
}

Layout labels_layout(FlagColumns *flags)
{
    return (Layout){
        .kind = "labels",
        .roles = {{"item", .usual = USUAL_LABELLED},
                  {"category", .usual = CATEGORY_COLUMNS},
                  {"votes", .usual = "votes count tagcount weight tagweight n frequency",
                   .need = ROLE_ONLY_BY_NAME, .numeric = true}},
        .option = "--label-columns",
        .inspect = inspect,
        .found = flags,
        .is_side_table = true,
        .may_lack_columns = true,
        .may_lack_last_cells = true,
    };
}
