// Items go by their rank here, from 0 for the one in most lists. A pair is counted at its rarer
// item, which reads each of its baskets only up to its own place; so the busiest tallies lie
// together in the cache, and the items in most baskets have least to read in each.
#include "counting/partners.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "base/sort.h"
#include "base/threads.h"
#include "data/pairs.h"

#include <math.h>
#include <stdlib.h>

enum { LEAST_PARTNERS = 32, USUAL_PAIRS = 5000000, LONGEST_BASKET = 5000 };
enum { BASKETS_AHEAD = 24, LINES_AHEAD = 4, USUAL_MEETINGS = 64 }; // of an item, in one basket

// The meetings that can be tallied in a few seconds.
static const double MOST_MEETINGS = 3e9;

// Taken off each count, so that one meeting with a rare item is weaker than several with another.
static const float DISCOUNT = 0.75F;

// Basket b is words[start[b]], its weight, and then its ranks in ascending order.
typedef struct {
    uint32_t *words;
    size_t *start;
    size_t count, word_capacity, start_capacity;
} Baskets;

// The baskets of rank x begin at the words places[start[x]] up to places[start[x + 1] - 1].
typedef struct {
    uint32_t *start, *places;
} Index;

// Keys order partners by strength and then by rank: a positive float's bits rise with its value.
typedef struct {
    uint64_t key; // the strength's bits << 32 | ~rank
    uint32_t count;
} Partner;

// What one thread counts a row with.
typedef struct {
    const float *rarity;
    size_t most;
    uint32_t *tallies, *met;
    size_t met_capacity;
    Partner *candidates; // room for twice `most`
} Row;

size_t affordable_partners(size_t items)
{
    return MAX(LEAST_PARTNERS, USUAL_PAIRS / MAX(items, 1));
}

static Baskets gather_baskets(Lists *lists)
{
    Baskets baskets = {0};
    size_t used = 0;
    for (Batch batch; next_batch(lists, &batch);) {
        for (size_t at = 0; at < batch.count; at++) {
            uint64_t entry = batch.entries[at];
            if (entry == 0)
                continue;
            size_t end = entry_list_end(entry);
            if (used + 1 + end - at > UINT32_MAX)
                fail("--partners takes at most 4,000 million rows; keep fewer with --min-rating");
            baskets.start =
                grow(baskets.start, &baskets.start_capacity, baskets.count + 2, sizeof(size_t));
            baskets.words =
                grow(baskets.words, &baskets.word_capacity, used + 1 + end - at, sizeof(uint32_t));
            baskets.start[baskets.count++] = used;
            baskets.words[used++] = (uint32_t)entry_weight(entry);
            while (at < end)
                baskets.words[used++] = (uint32_t)batch.entries[at++];
            baskets.start[baskets.count] = used;
            at--;
        }
    }
    sorter_free(lists->events.records);
    lists->events.records = NULL;
    return baskets;
}

static size_t basket_size(const Baskets *baskets, size_t basket)
{
    return baskets->start[basket + 1] - baskets->start[basket] - 1;
}

// The greatest length to which baskets may be cut for their meetings to stay within the budget.
static size_t affordable_length(const Baskets *baskets)
{
    size_t of_size[LONGEST_BASKET + 1] = {0}, longer = baskets->count;
    for (size_t basket = 0; basket < baskets->count; basket++)
        of_size[MIN(basket_size(baskets, basket), LONGEST_BASKET)]++;
    double meetings = 0;
    for (size_t length = 1; length < LONGEST_BASKET; length++) {
        // One more item meets `length` others, in each basket that has one more.
        longer -= of_size[length];
        meetings += (double)longer * (double)length;
        if (meetings > MOST_MEETINGS && length > 1)
            return length;
    }
    return LONGEST_BASKET;
}

// Moves a random `kept` of the ranks to the front, in their order (Knuth's algorithm S). The draw
// depends on the ranks alone, not on the list's place in the file.
static void sample_basket(uint32_t *ranks, size_t size, size_t kept)
{
    Random random = {0};
    for (size_t i = 0; i < size; i++)
        random.state = mix_bits(random.state ^ ranks[i]);
    for (size_t i = 0, taken = 0; taken < kept; i++)
        if (random_below(&random, size - i) < kept - taken)
            ranks[taken++] = ranks[i];
}

// Cuts the baskets to `longest` items, and indexes what is left.
static Index index_baskets(Baskets *baskets, size_t items, size_t longest)
{
    // Shifted by one, the counts add up to where each rank is written next, and end as its end.
    Index index = {allocate(items + 2, sizeof(uint32_t)), NULL};
    uint32_t *next = index.start + 1;
    for (size_t basket = 0; basket < baskets->count; basket++) {
        uint32_t *ranks = baskets->words + baskets->start[basket] + 1;
        size_t size = basket_size(baskets, basket);
        if (size > longest)
            sample_basket(ranks, size, longest);
        for (size_t i = 0; i < MIN(size, longest); i++)
            next[ranks[i] + 1]++;
    }
    for (size_t x = 0; x < items; x++)
        next[x + 1] += next[x];

    index.places = allocate(next[items] + (size_t)BASKETS_AHEAD, sizeof(uint32_t));
    for (size_t basket = 0; basket < baskets->count; basket++) {
        const uint32_t *ranks = baskets->words + baskets->start[basket] + 1;
        for (size_t i = 0, size = MIN(basket_size(baskets, basket), longest); i < size; i++)
            index.places[next[ranks[i]]++] = (uint32_t)baskets->start[basket];
    }
    return index;
}

// Adds up the meetings of x. A sparse row also lists the rank of each, and returns their number.
// Listing only a rank's first meeting would make every store wait for a tally from the cache.
INLINED size_t tally_row(const Baskets *baskets, const Index *index, uint32_t x, Row *row,
                         bool is_sparse)
{
    uint32_t *restrict tallies = row->tallies;
    size_t count = 0;
    for (size_t i = index->start[x]; i < index->start[x + 1]; i++) {
        const uint32_t *ahead = baskets->words + index->places[i + BASKETS_AHEAD];
        for (size_t line = 0; line < LINES_AHEAD; line++)
            __builtin_prefetch(ahead + 16 * line);
        if (is_sparse && count + LONGEST_BASKET > row->met_capacity)
            row->met = grow(row->met, &row->met_capacity, count + LONGEST_BASKET, sizeof *row->met);
        uint32_t *restrict met = row->met;
        const uint32_t *word = baskets->words + index->places[i], weight = *word++;
        for (; *word < x; word++) { // x itself is in the basket, and ends the loop
            tallies[*word] += weight;
            if (is_sparse)
                met[count++] = *word;
        }
    }
    return count;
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

// Leaves the strongest partners of x first among the candidates, and the tallies clear. Returns how
// many partners it has.
INLINED size_t count_row(const Baskets *baskets, const Index *index, uint32_t x, Row *row,
                         bool is_sparse)
{
    size_t meetings = tally_row(baskets, index, x, row, is_sparse), partners = 0, kept = 0;
    uint32_t *restrict tallies = row->tallies;
    const uint32_t *met = row->met;
    const float *rarity = row->rarity;
    Partner *candidates = row->candidates;
    int64_t least = 0; // which an empty tally, being negative once discounted, never passes
    for (size_t i = 0; i < (is_sparse ? meetings : x); i++) {
        uint32_t y = is_sparse ? met[i] : (uint32_t)i, count = tallies[y], bits = 0;
        float strength = ((float)count - DISCOUNT) * rarity[y];
        memcpy(&bits, &strength, sizeof bits);
        uint64_t key = (uint64_t)bits << 32 | ~y;
        tallies[y] = 0;
        partners += count != 0;
        candidates[kept] = (Partner){key, count};
        kept += (int64_t)key > least;
        if (kept == 2 * row->most) {
            least = (int64_t)select_strongest(candidates, kept, row->most);
            kept = row->most;
        }
    }
    if (kept > row->most)
        select_strongest(candidates, kept, row->most);
    return partners;
}

VECTORISED static size_t count_any_row(const Baskets *baskets, const Index *index, uint32_t x,
                                       Row *row)
{
    bool is_sparse = (size_t)(index->start[x + 1] - index->start[x]) * USUAL_MEETINGS < x;
    return is_sparse ? count_row(baskets, index, x, row, true)
                     : count_row(baskets, index, x, row, false);
}

static void count_paired(Partners *partners, const Lists *lists)
{
    size_t items = names_count(lists->events.items);
    bool *is_paired = allocate(items, sizeof *is_paired);
    for (size_t i = 0; i < partners->count; i++) {
        uint64_t key = partners->records[2 * i];
        is_paired[key >> 32] = is_paired[(uint32_t)key] = true;
    }
    for (size_t item = items; item-- > 0;) {
        partners->paired += is_paired[item];
        if (!is_paired[item] && lists->lists_with[item] > 0) {
            partners->alone++;
            partners->first_alone = (uint32_t)item;
        }
    }
    free(is_paired);
}

Partners count_partners(Lists *lists, size_t most)
{
    size_t items = names_count(lists->events.items);
    uint32_t *item_at = items_by_lists(lists), *rank_of = allocate(items, sizeof *rank_of);
    // Within one row, the cosine of two items' lists is their count times the partner's rarity.
    float *rarity = allocate(items, sizeof *rarity);
    for (size_t x = 0; x < items; x++) {
        rank_of[item_at[x]] = (uint32_t)x;
        rarity[x] = 1 / sqrtf((float)MAX(lists->lists_with[item_at[x]], 1));
    }
    for (size_t id = 0; id < items; id++)
        if (lists->counted_as[id] != NO_NAME)
            lists->counted_as[id] = rank_of[lists->counted_as[id]];
    free(rank_of);

    Baskets baskets = gather_baskets(lists);
    Partners result = {.longest = affordable_length(&baskets)};
    for (size_t basket = 0; basket < baskets.count; basket++)
        result.sampled += basket_size(&baskets, basket) > result.longest;
    Index index = index_baskets(&baskets, items, result.longest);

    size_t capacity = 0, omitted = 0;
    most = MIN(most, items);
#pragma omp parallel reduction(+ : omitted) if (index.start[items] > 20000)
    {
        Partner *strongest = allocate(2 * most, sizeof *strongest);
        Row row = {rarity, most, allocate(items, sizeof(uint32_t)), .candidates = strongest};
#pragma omp for schedule(dynamic, 16)
        for (size_t x = 0; x < items; x++) {
            size_t count = count_any_row(&baskets, &index, (uint32_t)x, &row);
            size_t kept = MIN(count, most);
            omitted += count - kept;
#pragma omp critical(add_partners)
            {
                result.records =
                    grow(result.records, &capacity, 2 * (result.count + kept), sizeof(uint64_t));
                for (size_t i = 0; i < kept; i++, result.count++) {
                    uint32_t y = ~(uint32_t)strongest[i].key;
                    result.records[2 * result.count] = pair_key(item_at[x], item_at[y]);
                    result.records[2 * result.count + 1] = strongest[i].count;
                }
            }
        }
        free(row.tallies);
        free(row.met);
        free(strongest);
    }
    free(baskets.words);
    free(baskets.start);
    free(index.start);
    free(index.places);
    free(item_at);
    free(rarity);

    // Each pair is there once, so sorting leaves no trace of the threads' order.
    sort_records(result.records, result.count, 2, UINT64_MAX);
    result.omitted = omitted;
    count_paired(&result, lists);
    return result;
}
