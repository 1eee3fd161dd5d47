#include "figures/request.h"

#include "figures/inputs.h"
#include "figures/lettering.h"
#include "names/matcher.h"
#include "tables/labels_table.h"

#include <ctype.h>

void choice_add(Choice *choice, uint32_t id)
{
    for (size_t i = 0; i < choice->count; i++)
        if (choice->ids[i] == id)
            return;
    if (choice->count < MAX_CHOSEN)
        choice->ids[choice->count++] = id;
}

Choice choose(const Names *names, Strings typed, size_t most, const char *kind)
{
    Choice choice = {0};
    for (size_t i = 0; i < typed.count; i++)
        choice_add(&choice, require_name(names, typed.values[i], kind));
    for (uint32_t id = 0; typed.count == 0 && id < MIN(most, names_count(names)); id++)
        choice_add(&choice, id);
    return choice;
}

Choice choose_and_tell(Figure *figure, const Names *names, Strings typed, size_t most,
                       const char *kind)
{
    Choice choice = choose(names, typed, most, kind);
    size_t all = names_count(names);
    if (typed.count > 0 || choice.count == all)
        return choice;
    if (strcmp(kind, "category") == 0)
        add_caption(figure, "Shown: the %zu largest of %zu categories.", choice.count, all);
    else
        add_caption(figure, "Shown: the first %zu of %zu %ss.", choice.count, all, kind);
    return choice;
}

void allow_at_most(Strings typed, size_t most, const char *option)
{
    if (typed.count > most)
        fail_usage("this figure has room for %zu --%s, not %zu", most, option, typed.count);
}

const char *name_of(Figure *figure, const Names *names, size_t id)
{
    return drawn_name(figure, names_get(names, id));
}

const char *capitalised(Figure *figure, const char *text)
{
    return *text ? figure_string(figure, "%c%s", toupper((unsigned char)*text), text + 1) : text;
}

const char *interval_name(Figure *figure, const Request *request)
{
    return figure_string(figure, "%g%% interval",
                         isnan(request->level) ? 95 : 100 * request->level);
}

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
    Profiles profiles = {.matrix = matrix, .ranking = matrix.column_names};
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
    profiles.is_centrality = range.low >= 0 && range.high > 1 && range.high <= 100;
    profiles.quantity = profiles.is_centrality ? "centrality" : "affinity";
    profiles.neutral = profiles.is_centrality ? 50 : 0.5;
    if (request->quantity)
        profiles.quantity = request->quantity;
    if (!isnan(request->centre))
        profiles.neutral = request->centre;
    return profiles;
}

size_t column_rank(const Profiles *profiles, size_t column)
{
    return names_find(profiles->ranking, names_get(profiles->matrix.column_names, column));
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

Choice choose_subjects(const Request *request, const Matrix *matrix, size_t most)
{
    allow_at_most(request->items, most, "item");
    if (request->items.count == 0 && matrix->rows > most)
        fail_usage("the table has %zu items; choose with --item NAME, as in --item '%.*s'",
                   matrix->rows, SHOWN(names_get(matrix->row_names, 0)));
    return choose(matrix->row_names, request->items, most, "item");
}

void tell_labels(Figure *figure, const Profiles *profiles, size_t row)
{
    enum { MOST_TOLD = 5 };
    const Labels *labels = &profiles->labels;
    if (!labels->items)
        return;
    uint32_t item = labelled_item(profiles, row);
    size_t count = item == NO_NAME ? 0 : labels_count(labels, item);
    const char *list = count ? "is labelled" : "has no label";
    for (size_t i = 0; i < MIN(count, MOST_TOLD); i++)
        list = figure_string(figure, "%s%s %s", list, i ? "," : "",
                             name_of(figure, labels->categories, labels_of(labels, item)[i]));
    if (count > MOST_TOLD)
        list = figure_string(figure, "%s and %zu more", list, count - MOST_TOLD);
    add_caption(figure, "%s %s.", name_of(figure, profiles->matrix.row_names, row), list);
}

Marker category_marker(size_t rank)
{
    return (Marker){category_colour(rank), category_shape(rank),
                    (char)(rank < PALETTE_SIZE ? 'A' + rank : 'O')};
}
