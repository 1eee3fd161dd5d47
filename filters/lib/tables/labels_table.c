#include "tables/labels_table.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/sort.h"
#include "base/unicode.h"
#include "names/matcher.h"
#include "sniff/head.h"
#include "sniff/usual_names.h"
#include "tables/label_rows.h"

#include <assert.h>
#include <stdlib.h>

// No scheme of genres, aisles or subjects is larger than the first; past it, they are free tags.
enum { MOST_IN_SCHEME = 1000, KEPT_OF_TAGS = 100 };

// Spellings that differ only in case are one category, under the commonest of them. Returns the
// number of categories.
static size_t unify_spellings(LabelRows *listed)
{
    size_t count = names_count(listed->categories);
    size_t *uses = allocate(count, sizeof *uses);
    for (size_t i = 0; i < listed->count; i++)
        uses[(uint32_t)listed->labels[i].pair]++;

    Names *folded = names_new();
    uint32_t *order = names_order(listed->categories);
    uint32_t *group = allocate(count, sizeof *group), *chosen = allocate(count, sizeof *chosen);
    for (size_t i = 0; i < count; i++) {
        uint32_t spelling = order[i];
        char *name = folded_name(names_get(listed->categories, spelling));
        size_t before = names_count(folded);
        group[spelling] = names_add(folded, text_of(name));
        if (group[spelling] == before || uses[spelling] > uses[chosen[group[spelling]]])
            chosen[group[spelling]] = spelling;
        free(name);
    }
    for (ListedLabel *label = listed->labels; label < listed->labels + listed->count; label++)
        label->pair = (label->pair & HIGH_HALF) | chosen[group[(uint32_t)label->pair]];
    size_t categories = names_count(folded);
    names_free(folded);
    free(uses);
    free(order);
    free(group);
    free(chosen);
    return categories;
}

// The names on one side that match none on the other, and the first few of them.
typedef struct {
    size_t count;
    Buffer examples;
} Unmatched;

typedef struct {
    Unmatched names, items;
} Misses;

static void add_unmatched(Unmatched *unmatched, Text name)
{
    if (unmatched->count++ >= 3)
        return;
    char *shown = format_string("%s'%.*s'", unmatched->count > 1 ? ", " : "", SHOWN(name));
    buffer_add(&unmatched->examples, text_of(shown));
    free(shown);
}

// Renumbers the labels' items, and drops those that match none.
static Misses match_items(LabelRows *listed, const Names *items)
{
    uint32_t *matches = match_names(listed->items, items);
    note_loose_matches(listed->file, listed->items, items, matches);
    Misses misses = {0};
    bool *is_listed = allocate(names_count(items), sizeof *is_listed);
    for (size_t id = 0; id < names_count(listed->items); id++) {
        if (matches[id] == NO_NAME)
            add_unmatched(&misses.names, names_get(listed->items, id));
        else
            is_listed[matches[id]] = true;
    }
    for (size_t item = 0; item < names_count(items); item++)
        if (!is_listed[item])
            add_unmatched(&misses.items, names_get(items, item));

    size_t kept = 0;
    for (const ListedLabel *label = listed->labels; label < listed->labels + listed->count;
         label++) {
        uint64_t item = matches[label->pair >> 32];
        if (item != NO_NAME)
            listed->labels[kept++] =
                (ListedLabel){item << 32 | (uint32_t)label->pair, label->votes};
    }
    listed->count = kept;
    free(matches);
    free(is_listed);
    return misses;
}

static void require_matches(const LabelRows *listed, const Names *items, const Misses *misses)
{
    size_t matched = names_count(items) - misses->items.count;
    if (matched == 0)
        fail_at(
            listed->file, 0,
            "no label matches any item: the labels are for names such as '%.*s', the items have "
            "names such as '%.*s'; check --label-columns, and whether two files are swapped",
            SHOWN(names_get(listed->items, 0)), SHOWN(names_get(items, 0)));
    if (listed->count == 0)
        fail_at(listed->file, 0,
                "it lists %zu of the %zu items, but none with a category; check --label-columns",
                matched, names_count(items));
}

// A new array of each label once, if it has enough votes. Their number is put in listed->count.
static uint64_t *elect(LabelRows *listed, size_t min_votes)
{
    static_assert(sizeof(ListedLabel) == 2 * sizeof(uint64_t), "sorted as records of two words");
    ListedLabel *labels = listed->labels;
    uint64_t *pairs = allocate(listed->count, sizeof *pairs);
    if (min_votes == 0) {
        for (size_t i = 0; i < listed->count; i++)
            pairs[i] = labels[i].pair;
        return pairs;
    }
    sort_records(&labels->pair, listed->count, 2, UINT64_MAX);
    size_t kept = 0, candidates = 0;
    double most = 0;
    for (size_t i = 0; i < listed->count; candidates++) {
        double votes = 0;
        for (pairs[kept] = labels[i].pair; i < listed->count && labels[i].pair == pairs[kept]; i++)
            votes += labels[i].votes;
        kept += votes >= (double)min_votes;
        most = MAX(most, votes);
    }
    if (kept == 0)
        fail_at(listed->file, 0,
                "no label has %zu votes, as the most is %g; lower --min-votes, or name the column "
                "with --label-columns votes=COLUMN",
                min_votes, most);
    note_at(listed->file, 0, "%zu of %zu labels have at least %zu vote%s", kept, candidates,
            min_votes, plural(min_votes));
    listed->count = kept;
    return pairs;
}

static void summarise(const Labels *labels, const LabelRows *listed, const Misses *misses)
{
    size_t items = names_count(labels->items), labelled = 0, unmatched = misses->names.count;
    size_t categories = names_count(labels->categories);
    for (size_t item = 0; item < items; item++)
        labelled += labels_count(labels, item) > 0;
    if (listed->is_exact && unmatched == 0)
        return;
    // Labels for just some items are usual, and so are labels for a whole catalogue. Many misses
    // on both sides are a sign of two ways to write the names.
    bool few_match = 4 * MIN(unmatched, misses->items.count) >= items - misses->items.count;
    if (!listed->is_report || misses->items.count > 0)
        note_at(listed->file, 0,
                "%zu of %zu items have a label, in %zu categor%s; %zu name%s in the labels "
                "match%s no item",
                labelled, items, categories, categories == 1 ? "y" : "ies", unmatched,
                plural(unmatched), unmatched == 1 ? "es" : "");
    if (few_match)
        note_at(listed->file, 0, "names that match no item look like %s; unlisted items like %s",
                misses->names.examples.bytes, misses->items.examples.bytes);
}

static Labels choose_categories(LabelRows *listed, Reading how, const Names *items, size_t min_size)
{
    uint64_t *pairs = elect(listed, how.min_votes);
    Labels labels = labels_from_entries(items, listed->categories, pairs, listed->count, min_size);
    size_t found = names_count(labels.categories);
    size_t kept = how.top_categories ? MIN(found, how.top_categories) : found;
    if (kept == 0)
        fail_at(listed->file, 0, "no category has %zu items; lower --min-size", min_size);
    if (kept < found) {
        keep_largest_categories(&labels, kept);
        note_at(listed->file, 0,
                "kept the %zu largest of %zu categories, from '%s' (%zu) to '%s' (%zu item%s); "
                "--top-categories sets how many",
                kept, found, names_get(labels.categories, 0).bytes, labels.sizes[0],
                names_get(labels.categories, kept - 1).bytes, labels.sizes[kept - 1],
                plural(labels.sizes[kept - 1]));
    }
    free(pairs);
    return labels;
}

// Categories are shared, and titles are not, but for a few remakes.
static void refuse_titles(const LabelRows *listed, size_t categories)
{
    enum { CONVINCING = 20, CONVINCING_UNDER_TITLE = 3 };
    bool says_title = is_usual_name("*title *name", text_of(listed->column));
    bool says_person = is_usual_name("*author composer artist", text_of(listed->column));
    if (listed->is_chosen || listed->is_report || says_person ||
        !is_nearly_all(categories, listed->count) ||
        names_count(listed->items) < (says_title ? CONVINCING_UNDER_TITLE : CONVINCING))
        return;
    fail_at(listed->file, 0,
            "hardly a category comes twice, so the likes of '%.*s' may be titles, which go with "
            "--names; if they are categories, give --label-columns category=COLUMN",
            SHOWN(names_get(listed->categories, 0)));
}

static Labels match_labels(LabelRows listed, Reading how, const Names *items, size_t min_size,
                           bool are_groups)
{
    size_t categories = listed.is_exact ? names_count(listed.categories) : unify_spellings(&listed);
    if (!are_groups)
        refuse_titles(&listed, categories);
    // Where none is used twice, none is largest: the column is likelier to be the wrong one.
    bool are_tags = categories > MOST_IN_SCHEME && listed.count > categories;
    if (are_tags && !are_groups && !listed.is_report && !how.top_categories)
        how.top_categories = KEPT_OF_TAGS;
    Misses misses = {0};
    if (items) {
        misses = match_items(&listed, items);
        require_matches(&listed, items, &misses);
    }
    Labels labels = choose_categories(&listed, how, items ? items : listed.items, min_size);
    if (!are_groups && names_count(labels.categories) > MAX_CATEGORIES)
        fail_at(listed.file, 0,
                "%zu categories are past the limit of %d; check --label-columns, or keep fewer "
                "with --top-categories",
                names_count(labels.categories), MAX_CATEGORIES);
    if (items) {
        summarise(&labels, &listed, &misses);
        names_free(listed.items);
    }
    names_free(listed.categories);
    free(listed.labels);
    free(listed.column);
    free(misses.names.examples.bytes);
    free(misses.items.examples.bytes);
    return labels;
}

Labels read_labels(const char *path, Reading how, const Names *items, size_t min_size)
{
    return match_labels(read_label_rows(path, how, items), how, items, min_size, false);
}

Labels read_groups(const char *path, Reading how, const Names *items, size_t min_size)
{
    return match_labels(read_label_rows(path, how, items), how, items, min_size, true);
}

void write_label(Writer *out, Text item, Text category, const char *provenance)
{
    write_name(out, item);
    write_name(out, category);
    write_string(out, provenance);
    end_row(out);
}

void write_labels(Writer *out, const Labels *labels, const bool *is_kept, const char *provenance)
{
    write_header(out, EXACT_LABELS_HEADER);
    for (size_t item = 0; item < names_count(labels->items); item++)
        for (size_t i = labels->start[item]; i < labels->start[item + 1]; i++)
            if (!is_kept || is_kept[labels->category[i]])
                write_label(out, names_get(labels->items, item),
                            names_get(labels->categories, labels->category[i]), provenance);
}

void write_exact_labels(Writer *out, const char *path, Reading how, const Names *items,
                        size_t min_size)
{
    LabelRows listed = read_label_rows(path, how, items);
    Labels labels = match_labels(listed, how, items, min_size, false);
    write_labels(out, &labels, NULL, listed.are_found ? "found" : "given");
}
