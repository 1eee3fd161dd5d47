// Items go by their rank here, from 0 for the one in most lists. A pair is counted at its rarer
// item, which reads each of its baskets only up to its own place; so the busiest tallies lie
// together in the cache, and the items in most baskets have least to read in each.
//
// Twins, which are in just the same lists, share a rank. So no name ever has to break a tie.
#include "counting/partners.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/threads.h"
#include "counting/baskets.h"
#include "data/pairs.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_PARTNERS = 32, USUAL_PAIRS = 5000000 };

// Tallies are looked through a block at a time, as far as some blocks for each basket of the row.
// Beyond that they are so scattered that it is faster to follow the baskets.
enum { BLOCK = 64, BLOCKS_PER_BASKET = 2 };
enum { LINE = 16, MOST_LINES = 10 }; // words in a cache line, and lines to fetch ahead

// Taken off each count, so that one meeting with a rare item is weaker than several with another.
static const float DISCOUNT = 0.75F;

// Rank x is the items item[start[x]] up to item[start[x + 1] - 1].
typedef struct {
    size_t count, most; // of ranks, and of partners
    uint32_t *start, *item;
    // Within one row, the cosine of two items' lists is their count times the partner's rarity.
    float *rarity;
} Ranks;

#define NO_STRENGTH UINT32_MAX // the highest key without any

// Keys order partners by strength and then by rank.
typedef struct {
    uint64_t key; // the strength's bits << 32 | ~rank
    uint64_t count;
} Partner;

// What one thread counts a row with.
typedef struct {
    uint32_t *tallies, *met;
    size_t met_count, met_capacity, mean_meetings;
    Partner *candidates; // room for twice the most partners
    size_t kept;
    int64_t least; // the key that a candidate must pass
} Row;

size_t affordable_partners(size_t items)
{
    return MAX(LEAST_PARTNERS, USUAL_PAIRS / MAX(items, 1));
}

static size_t twins_at(const Ranks *ranks, size_t x)
{
    return ranks->start[x + 1] - ranks->start[x];
}

// So many twins would make too many pairs, and so are partners of none.
static bool is_crowd(const Ranks *ranks, size_t x)
{
    return twins_at(ranks, x) > MIN(MAX(ranks->most, LEAST_PARTNERS), LONGEST_BASKET);
}

// Also makes the lists count each item as its rank.
static Ranks rank_items(Lists *lists, size_t most)
{
    size_t items = names_count(lists->events.items), kept = 0;
    uint64_t *order = allocate(items, 2 * sizeof *order);
    for (size_t id = 0; id < items; id++) {
        order[2 * kept] = lists->fingerprints[lists->named_as[id]];
        order[2 * kept + 1] = id;
        kept += lists->counted_as[id] != NO_NAME;
    }
    sort_records(order, kept, 2, UINT64_MAX);
    for (size_t i = 0; i < kept; i++)
        order[2 * i] = ~(uint64_t)lists->lists_with[lists->named_as[order[2 * i + 1]]];
    sort_records(order, kept, 2, UINT64_MAX);

    Ranks ranks = {0, MIN(most, items), allocate(kept + 1, sizeof(uint32_t)),
                   allocate(kept, sizeof(uint32_t)), allocate(kept + BLOCK, sizeof(float))};
    for (size_t i = 0; i < kept; i++) {
        uint32_t item = ranks.item[i] = lists->named_as[order[2 * i + 1]];
        ranks.count +=
            i == 0 || lists->fingerprints[item] != lists->fingerprints[ranks.item[i - 1]];
        size_t x = ranks.count - 1;
        lists->counted_as[order[2 * i + 1]] = (uint32_t)x;
        ranks.start[x + 1] = (uint32_t)i + 1;
        ranks.rarity[x] = is_crowd(&ranks, x) ? 0 : 1 / sqrtf((float)lists->lists_with[item]);
    }
    free(order);
    return ranks;
}

// Hoare's selection, without a branch on the keys: moves the `most` strongest to the front, and
// returns the weakest key among them. Where hundreds are kept, this beats a heap several times.
static uint64_t select_strongest(Partner *partners, size_t count, size_t most)
{
    for (size_t low = 0, high = count - 1;;) {
        Partner pivot = partners[(low + high) / 2];
        partners[(low + high) / 2] = partners[high];
        size_t stronger = low;
        for (size_t i = low; i < high; i++) {
            Partner partner = partners[i];
            partners[i] = partners[stronger];
            partners[stronger] = partner;
            stronger += partner.key > pivot.key;
        }
        partners[high] = partners[stronger];
        partners[stronger] = pivot;
        if (stronger + 1 == most)
            return pivot.key;
        if (stronger < most)
            low = stronger + 1;
        else
            high = stronger - 1;
    }
}

// Adds up the meetings of x, and returns its weighted number of lists. Those with ranks from
// `scattered` on are also listed: listing only a rank's first would wait for its tally.
INLINED uint32_t tally_row(const Baskets *baskets, uint32_t x, Row *row, uint32_t scattered,
                           bool is_sparse)
{
    uint32_t *restrict tallies = row->tallies, lists = 0;
    // Half as much again is fetched ahead as the last row read of a basket, on average.
    size_t count = 0, meetings = 0, lines = MIN(2 + row->mean_meetings * 3 / 2 / LINE, MOST_LINES);
    for (size_t i = baskets->start[x]; i < baskets->start[x + 1]; i++) {
        const uint32_t *ahead = baskets->words + baskets->places[i + BASKETS_AHEAD];
        for (size_t line = 0; line < lines; line++)
            __builtin_prefetch(ahead + LINE * line);
        if (is_sparse && count + LONGEST_BASKET > row->met_capacity)
            row->met = grow(row->met, &row->met_capacity, count + LONGEST_BASKET, sizeof *row->met);
        uint32_t *restrict met = row->met;
        const uint32_t *word = baskets->words + baskets->places[i], weight = *word++ & MAX_WEIGHT;
        for (uint32_t y = *word; y < x; y = *++word) { // x itself is in the basket
            tallies[y] += weight;
            if (is_sparse) {
                met[count] = y;
                count += y >= scattered;
            }
        }
        lists += weight;
        meetings += (size_t)(word - baskets->words) - baskets->places[i];
    }
    row->met_count = count;
    row->mean_meetings = meetings / MAX(baskets->start[x + 1] - baskets->start[x], 1);
    return lists;
}

// A positive float's bits rise with its value. An empty tally, once discounted, is negative.
INLINED int32_t strength_bits(uint32_t count, float rarity)
{
    float strength = ((float)(int32_t)count - DISCOUNT) * rarity;
    int32_t bits = 0;
    memcpy(&bits, &strength, sizeof bits);
    return bits;
}

// Clears the tally of y, and keeps it among the candidates if it is strong enough.
INLINED void consider(const Ranks *ranks, Row *row, uint32_t y)
{
    uint32_t count = row->tallies[y];
    uint64_t key = (uint64_t)strength_bits(count, ranks->rarity[y]) << 32 | ~y;
    row->tallies[y] = 0;
    row->candidates[row->kept] = (Partner){key, count};
    row->kept += (int64_t)key > row->least;
    if (row->kept == 2 * ranks->most) {
        row->least = (int64_t)select_strongest(row->candidates, row->kept, ranks->most);
        row->kept = ranks->most;
    }
}

// Leaves the strongest partners of x among the candidates, and the tallies clear. Returns the count
// of x with a twin.
VECTORISED static uint32_t count_row(const Baskets *baskets, Ranks ranks, uint32_t x, Row *shared)
{
    size_t places = baskets->start[x + 1] - baskets->start[x];
    uint32_t scattered = (uint32_t)MIN(x, places * BLOCKS_PER_BASKET * BLOCK);
    uint32_t lists = scattered < x ? tally_row(baskets, x, shared, scattered, true)
                                   : tally_row(baskets, x, shared, scattered, false);
    Row row = *shared; // so that it stays in registers
    row.kept = 0;
    row.least = NO_STRENGTH;
    for (size_t i = 0; i < row.met_count; i++)
        consider(&ranks, &row, row.met[i]);
    for (size_t block = (scattered + BLOCK - 1) / BLOCK; block-- > 0;) {
        uint32_t *tallies = row.tallies + block * BLOCK;
        int32_t strongest = 0;
        for (size_t i = 0; i < BLOCK; i++)
            strongest = MAX(strongest, strength_bits(tallies[i], ranks.rarity[block * BLOCK + i]));
        if (strongest > 0 && strongest >= row.least >> 32)
            for (size_t i = 0; i < BLOCK; i++)
                consider(&ranks, &row, (uint32_t)(block * BLOCK + i));
        memset(tallies, 0, BLOCK * sizeof *tallies);
    }
    if (row.kept > ranks.most)
        row.least = (int64_t)select_strongest(row.candidates, row.kept, ranks.most);
    row.kept = MIN(row.kept, ranks.most);
    *shared = row;
    return lists;
}

// Twins are kept or left together, but each counts towards the most. Returns whether any partner
// of x is left out.
static bool limit_twins(const Ranks *ranks, Row *row)
{
    size_t items = 0, candidates = row->kept;
    for (size_t i = 0; i < candidates; i++)
        items += twins_at(ranks, ~(uint32_t)row->candidates[i].key);
    if (items > ranks->most) {
        sort_records(&row->candidates->key, candidates, 2, UINT64_MAX);
        size_t first = candidates;
        for (items = 0; items < ranks->most;)
            items += twins_at(ranks, ~(uint32_t)row->candidates[--first].key);
        row->kept -= first;
        memmove(row->candidates, row->candidates + first, row->kept * sizeof(Partner));
    }
    return row->kept < candidates || row->least > NO_STRENGTH;
}

// Every item of rank x with every one before it of the partner's rank, which may be x too.
static void add_pairs(Sorter *pairs, const Ranks *ranks, size_t x, Partner partner)
{
    size_t y = ~(uint32_t)partner.key;
    for (size_t a = ranks->start[x]; a < ranks->start[x + 1]; a++)
        for (size_t b = ranks->start[y]; b < MIN(ranks->start[y + 1], a); b++)
            sorter_add(pairs, (uint64_t[]){pair_key(ranks->item[a], ranks->item[b]), partner.count},
                       1);
}

static void count_range(const Baskets *baskets, const Ranks *ranks, Partners *partners)
{
#pragma omp parallel if (baskets->used > 20000)
    {
        Row row = {allocate(ranks->count + BLOCK, sizeof(uint32_t)),
                   .candidates = allocate(2 * ranks->most, sizeof(Partner))};
#pragma omp for schedule(dynamic, 16)
        for (size_t x = baskets->first; x < baskets->end; x++) {
            uint32_t lists = count_row(baskets, *ranks, (uint32_t)x, &row);
            if (twins_at(ranks, x) > LONGEST_BASKET) // only a runaway list holds so many
                row.kept = 0;
            bool is_cut = limit_twins(ranks, &row) || is_crowd(ranks, x);
#pragma omp critical(add_partners)
            {
                partners->cut += is_cut ? twins_at(ranks, x) : 0;
                if (lists > 0 && !is_crowd(ranks, x))
                    add_pairs(partners->pairs, ranks, x, (Partner){~x, lists});
                for (size_t i = 0; i < row.kept; i++)
                    add_pairs(partners->pairs, ranks, x, row.candidates[i]);
            }
        }
        free(row.tallies);
        free(row.met);
        free(row.candidates);
    }
}

Partners count_partners(Lists *lists, size_t most, size_t memory)
{
    Ranks ranks = rank_items(lists, most);
    // The shares overlap, since a sorter uses only a third of its own until it sorts.
    Baskets baskets = gather_baskets(lists, ranks.count, memory / 4 * 3);
    Partners partners = {sorter_new(2, UINT64_MAX, memory / 2), 0, baskets.sampled,
                         baskets.longest};
    while (next_ranks(&baskets, ranks.count))
        count_range(&baskets, &ranks, &partners);
    free(ranks.start);
    free(ranks.item);
    free(ranks.rarity);
    // Each pair is there once, so sorting leaves no trace of the threads' order.
    sorter_set_memory(partners.pairs, memory);
    sorter_sort(partners.pairs, NULL, NULL);
    return partners;
}
