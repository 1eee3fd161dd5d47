#include "plot/profiles.h"

#include "base/memory.h"
#include "plot/inputs.h"
#include "tables/labels_table.h"

// An affinity is a half plus a mean over all items, most of which add next to nothing, so it stays
// far above this. Of an item's probabilities, some lie below.
#define LEAST_AFFINITY 0.25

static bool holds_all(const Names *set, const Names *wanted)
{
    for (size_t i = 0; i < names_count(wanted); i++)
        if (names_find(set, names_get(wanted, i)) == NO_NAME)
            return false;
    return true;
}

Profiles read_profiles(const Request *request)
{
    Matrix matrix = read_drawable(request->input, request->reading);
    Profiles profiles = {.matrix = matrix,
                         .titles = request->titles_of(matrix.row_names),
                         .ranking = matrix.column_names};
    if (request->labels) {
        // A few selected rows say nothing of the categories' sizes; the whole file does.
        bool is_excerpt = matrix.rows <= 2 || matrix.rows < matrix.columns;
        profiles.labels = read_labels(request->labels, request->label_reading,
                                      is_excerpt ? NULL : matrix.row_names, 1);
        // The columns are in order of size already, unless some were selected.
        const Names *categories = profiles.labels.categories;
        if (!is_excerpt && holds_all(categories, matrix.column_names))
            profiles.ranking = categories;
    }
    Range range = matrix_range(&matrix);
    if (range.low >= 0 && range.high > 1 && range.high <= 100)
        profiles.content = CENTRALITIES;
    else if (range.low >= 0 && range.low < LEAST_AFFINITY && range.high <= 1)
        profiles.content = PROBABILITIES;
    static const char *const quantities[] = {"affinity", "probability", "centrality"};
    static const double neutrals[] = {0.5, NAN, 50};
    profiles.quantity = request->quantity ? request->quantity : quantities[profiles.content];
    profiles.preposition = profiles.content == PROBABILITIES ? "of" : "to";
    profiles.neutral = isnan(request->centre) ? neutrals[profiles.content] : request->centre;
    return profiles;
}

double column_rank(const Profiles *profiles, size_t column)
{
    return 1.0 + names_find(profiles->ranking, names_get(profiles->matrix.column_names, column));
}

uint32_t column_category(const Profiles *profiles, size_t column)
{
    Text name = names_get(profiles->matrix.column_names, column);
    return profiles->labels.items ? names_find(profiles->labels.categories, name) : NO_NAME;
}

static uint32_t labelled_item(const Profiles *profiles, size_t row)
{
    Text name = names_get(profiles->matrix.row_names, row);
    return profiles->labels.items ? names_find(profiles->labels.items, name) : NO_NAME;
}

bool is_labelled(const Profiles *profiles, size_t row, size_t column)
{
    uint32_t item = labelled_item(profiles, row), category = column_category(profiles, column);
    return item != NO_NAME && category != NO_NAME && labels_has(&profiles->labels, item, category);
}

const char *column_label(Figure *figure, const Profiles *profiles, size_t column)
{
    return format_string("%s %s %s", capitalised(profiles->quantity), profiles->preposition,
                         name_of(figure, profiles->matrix.column_names, column));
}

static void tell_labels(Figure *figure, const Profiles *profiles, size_t row)
{
    enum { MOST_TOLD = 5 };
    const Labels *labels = &profiles->labels;
    uint32_t item = labelled_item(profiles, row);
    size_t count = item == NO_NAME ? 0 : labels_count(labels, item);
    const char *list = count ? "" : worded(figure, " no [category]");
    for (size_t i = 0; i < MIN(count, MOST_TOLD); i++)
        list = format_string("%s%s %s", list, i ? "," : "",
                             name_of(figure, labels->categories, labels_of(labels, item)[i]));
    if (count > MOST_TOLD)
        list = format_string("%s and %zu more", list, count - MOST_TOLD);
    add_caption(figure, "%s is listed under%s.", full_name(figure, profiles->titles, row), list);
}

Choice choose_subjects(Figure *figure, const Request *request, const Profiles *profiles,
                       size_t most)
{
    const Matrix *matrix = &profiles->matrix;
    if (request->items.count == 0 && matrix->rows > most)
        fail_usage("the table has %zu items; choose with --item NAME, as in --item '%.*s'",
                   matrix->rows, SHOWN(names_get(profiles->titles, 0)));
    Choice rows = choose_items(matrix->row_names, profiles->titles, request->items, most);
    for (size_t i = 0; request->labels && i < rows.count; i++)
        tell_labels(figure, profiles, rows.ids[i]);
    return rows;
}

Choice choose_categories(Figure *figure, const Request *request, const Profiles *profiles,
                         const Choice *subjects, size_t most)
{
    const Matrix *matrix = &profiles->matrix;
    Choice columns =
        choose_and_tell(figure, matrix->column_names, request->categories, most, "category");
    for (size_t i = 0; request->categories.count == 0 && i < subjects->count; i++) {
        uint32_t highest =
            choose_highest(matrix_row(matrix, subjects->ids[i]), matrix->columns, 1, 1).ids[0];
        if (place_in(&columns, highest) == columns.count) {
            choice_add(&columns, highest);
            add_caption(figure, "Added: %s, the highest of %s.",
                        name_of(figure, matrix->column_names, highest),
                        name_of(figure, profiles->titles, subjects->ids[i]));
        }
    }
    return columns;
}
