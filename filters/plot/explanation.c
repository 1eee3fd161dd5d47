// The figure of kin-explain's table, under either method.
#include "base/memory.h"
#include "names/matcher.h"
#include "plot/inputs.h"
#include "plot/kinds.h"
#include "tsv/cells.h"

typedef struct {
    uint32_t item, explained, category; // the last two are 0 where the table has no such column
    double share, profile;
} Share;

// A table may hold several explanations.
typedef struct {
    Share *rows;
    size_t count;
    Names *items, *categories; // the items are those that pull and those that are explained
    bool names_subjects, names_categories;
} Shares;

static Shares read_shares(const char *path, Reading how)
{
    Table *table = table_open(path, how, NULL);
    size_t item = require_column(table, "item", "kin-explain");
    size_t share = require_column(table, "share", "kin-explain");
    size_t explained = table_find_column(table, "explained"),
           category = table_find_column(table, "category");
    size_t profile = table_find_column(table, "profile"), capacity = 0;
    Shares shares = {.items = names_new(),
                     .categories = names_new(),
                     .names_subjects = explained != NO_COLUMN,
                     .names_categories = category != NO_COLUMN};
    for (const Rows *rows; (rows = table_next(table));) {
        shares.rows = grow(shares.rows, &capacity, shares.count + rows->count, sizeof(Share));
        for (size_t i = 0; i < rows->count; i++) {
            Share *row = &shares.rows[shares.count++];
            *row = (Share){.item = cell_name(rows, i, item, shares.items)};
            row->share = cell_drawable(rows, i, share);
            row->profile = profile == NO_COLUMN ? NAN : cell_number_or_na(rows, i, profile);
            if (shares.names_subjects)
                row->explained = cell_name(rows, i, explained, shares.items);
            if (shares.names_categories)
                row->category = cell_name(rows, i, category, shares.categories);
        }
    }
    table_close(table);
    return shares;
}

// Keeps the rows of the first explanation that fits --item and --category.
static void keep_one(Shares *shares, const Names *titles, const Request *request)
{
    uint32_t explained = NO_NAME, category = NO_NAME;
    if (request->items.count && shares->names_subjects)
        explained = require_item(shares->items, titles, request->items.values[0]);
    if (request->categories.count && shares->names_categories)
        category = require_name(shares->categories, request->categories.values[0], "category");
    size_t kept = 0;
    for (const Share *row = shares->rows; row < shares->rows + shares->count; row++) {
        if ((explained == NO_NAME || row->explained == explained) &&
            (category == NO_NAME || row->category == category)) {
            explained = row->explained;
            category = row->category;
            shares->rows[kept++] = *row;
        }
    }
    if (kept == 0)
        fail("no row explains this --item and --category");
    shares->count = kept;
}

// The learned method's shares are votes: for, with a profile of 1, or against, with 0. The paper's
// can look so only if none is against, and then they add up to at most a half, where votes make 1.
static bool are_votes(const Shares *shares, double total)
{
    bool has_against = false;
    for (const Share *row = shares->rows; row < shares->rows + shares->count; row++) {
        if (row->profile != (row->share > 0))
            return false;
        has_against |= row->share < 0;
    }
    return has_against || total > 0.5;
}

void prepare_explanation(Figure *figure, const Request *request)
{
    figure->columns = BAR_COLUMNS;
    Shares shares = read_shares(request->input, request->reading);
    const Names *titles = request->titles_of(shares.items);
    keep_one(&shares, titles, request);
    const char *item = request->items.count ? request->items.values[0] : "it";
    const char *category = request->categories.count ? request->categories.values[0]
                                                     : worded(figure, "the [category]");
    figure->own.title = format_string(
        "What pulls %s towards %s",
        shares.names_subjects ? full_name(figure, titles, shares.rows->explained) : item,
        shares.names_categories ? full_name(figure, shares.categories, shares.rows->category)
                                : category);

    // As a bar, the rest would dwarf all others. An item of that name has a profile.
    size_t read = shares.count;
    const Share *last = &shares.rows[read - 1];
    bool has_rest =
        read > 1 && isnan(last->profile) && text_is(names_get(shares.items, last->item), "(rest)");
    double total = 0;
    for (size_t i = 0; i < read; i++)
        total += shares.rows[i].share;
    shares.count -= has_rest;
    bool is_learned = are_votes(&shares, total);
    ADD_ROW(figure, KEY,
            is_learned ? worded(figure, "[items] of this [category]") : "pulls towards", NAN);
    ADD_ROW(figure, KEY, is_learned ? "of others" : "pulls away", NAN);
    figure->own.x_label = "Share"; // takes its line of the room

    Choice shown = choose_largest(&shares.rows->share, shares.count, sizeof(Share) / sizeof(double),
                                  most_bars(figure, request));
    double highest = shares.rows[shown.ids[0]].share, rest = total;
    // The paper's shares are tiny, and their zeros hard to count.
    static const char *const unit_names[] = {"per cent", "thousandths", "millionths", "billionths"};
    static const double units[] = {0.01, 1e-3, 1e-6, 1e-9};
    double largest = fmax(highest, -shares.rows[shown.ids[shown.count - 1]].share);
    size_t unit = is_learned ? 0 : 1 + (size_t)(largest < units[1]) + (largest < units[2]);
    for (size_t i = 0; i < shown.count; i++) {
        const Share *row = &shares.rows[shown.ids[i]];
        ADD_ROW(figure, BAR, name_of(figure, titles, row->item), NAN, (double)i + 1,
                row->share / units[unit]);
        rest -= row->share;
    }
    if (shown.count < read && is_learned)
        add_caption(figure, "Shown: the [items] whose votes weigh most.");
    else if (shown.count < read)
        add_caption(figure,
                    "All other [items] together add %.1f. In all, the affinity is %.1f %s %s the "
                    "neutral 0.5.",
                    rest / units[unit], fabs(total) / units[unit], unit_names[unit],
                    total < 0 ? "below" : "above");
    figure->own.x_label = format_string(
        "Share of the %s, in %s", is_learned ? "neighbours' votes" : "affinity", unit_names[unit]);
}
