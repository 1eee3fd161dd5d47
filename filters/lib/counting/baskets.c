#include "counting/baskets.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "base/scratch.h"
#include "base/threads.h"

#include <stdlib.h>

// The meetings that can be tallied in a few seconds.
static const double MOST_MEETINGS = 3e9;

// Room for the next basket, with its first word filled in.
static uint32_t *start_basket(Baskets *baskets, uint32_t first_word)
{
    size_t end = baskets->used + 1 + (first_word >> WEIGHT_BITS);
    baskets->words = grow(baskets->words, &baskets->capacity, end, sizeof(uint32_t));
    baskets->words[baskets->used] = first_word;
    return baskets->words + baskets->used;
}

static void spill(Baskets *baskets)
{
    if (!baskets->file)
        baskets->file = fdopen(scratch_file(), "w+b");
    if (!baskets->file ||
        fwrite(baskets->words, sizeof(uint32_t), baskets->used, baskets->file) < baskets->used ||
        fflush(baskets->file) != 0)
        fail_temporary();
    baskets->used = 0;
}

// The greatest length to which baskets may be cut for their meetings to stay within the budget.
static void choose_longest(Baskets *baskets, const size_t *of_size)
{
    double meetings = 0;
    baskets->sampled = baskets->count;
    while (baskets->longest < (meetings > MOST_MEETINGS ? 2 : LONGEST_BASKET)) {
        // One more item would meet `longest` others, in each basket that has one more.
        baskets->sampled -= of_size[++baskets->longest];
        meetings += (double)baskets->sampled * (double)baskets->longest;
    }
}

Baskets gather_baskets(Lists *lists, size_t ranks, size_t memory)
{
    // The index takes as much again.
    Baskets baskets = {.room = MIN(memory / 2 / sizeof(uint32_t), INT32_MAX),
                       .start = allocate(ranks + 2, sizeof(uint32_t))};
    size_t of_size[LONGEST_BASKET + 2] = {0};
    for (Batch batch; next_batch(lists, &batch);) {
        for (size_t at = 0; at < batch.count; at++) {
            const uint64_t *entries = batch.entries + at;
            if (*entries == 0)
                continue;
            size_t size = entry_list_end(*entries) - at;
            if (baskets.used > baskets.room)
                spill(&baskets);
            uint32_t *basket =
                start_basket(&baskets, (uint32_t)(size << WEIGHT_BITS | entry_weight(*entries)));
            for (size_t i = 0; i < size; i++)
                basket[1 + i] = (uint32_t)entries[i];
            baskets.used += 1 + size;
            baskets.count++;
            of_size[MIN(size, LONGEST_BASKET + 1)]++;
            at += size - 1;
        }
    }
    if (baskets.file)
        spill(&baskets);

    choose_longest(&baskets, of_size);
    return baskets;
}

// Moves a random `longest` of the ranks to the front, in their order (Knuth's algorithm S), and
// returns how many count. The draw depends on the ranks alone, not on the list's place in the file.
static uint32_t sample_basket(uint32_t *basket, size_t longest)
{
    uint32_t *ranks = basket + 1, size = *basket >> WEIGHT_BITS;
    if (size <= longest)
        return size;
    Random random = {0};
    for (size_t i = 0; i < size; i++)
        random.state = mix_bits(random.state ^ ranks[i]);
    for (size_t i = 0, taken = 0; taken < longest; i++)
        if (random_below(&random, size - i) < longest - taken)
            ranks[taken++] = ranks[i];
    return (uint32_t)longest;
}

// Reads the baskets that hold a rank of the range, as far as its end. False if they do not fit.
static bool load_range(Baskets *baskets)
{
    rewind(baskets->file);
    baskets->used = 0;
    for (size_t i = 0; i < baskets->count; i++) {
        uint32_t word = 0;
        bool has_word = fread(&word, sizeof word, 1, baskets->file) == 1;
        uint32_t *basket = start_basket(baskets, word), size = word >> WEIGHT_BITS;
        if (!has_word || fread(basket + 1, sizeof word, size, baskets->file) < size)
            fail_temporary();
        size = sample_basket(basket, baskets->longest);
        while (size > 0 && basket[size] >= baskets->end)
            size--;
        *basket = size << WEIGHT_BITS | (word & MAX_WEIGHT);
        baskets->used += size > 0 && basket[size] >= baskets->first ? 1 + size : 0;
        if (baskets->used > baskets->room && baskets->end > baskets->first + 1)
            return false;
    }
    return true;
}

static void index_range(Baskets *baskets)
{
    // Shifted by one, the counts add up to where each rank is written next, and end as its end.
    uint32_t *next = baskets->start + 1, *words = baskets->words;
    memset(baskets->start, 0, (baskets->end + 2) * sizeof *next);
    for (size_t at = 0; at < baskets->used; at += 1 + (words[at] >> WEIGHT_BITS))
        for (size_t i = sample_basket(words + at, baskets->longest);
             i > 0 && words[at + i] >= baskets->first; i--)
            next[words[at + i] + 1]++;
    for (size_t x = baskets->first; x < baskets->end; x++)
        next[x + 1] += next[x];

    // Each thread places the ranks from its cut to the next, which hold an equal share of the
    // places.
    size_t total = next[baskets->end], parts = total > 20000 ? thread_count() : 1;
    size_t *cut = allocate(parts + 1, sizeof *cut);
    for (size_t part = 0, x = baskets->first; part <= parts; cut[part++] = x)
        while (next[x] < total * part / parts)
            x++;
    uint32_t *places = baskets->places = allocate(total + BASKETS_AHEAD, sizeof *places);
#pragma omp parallel for if (parts > 1)
    for (size_t part = 0; part < parts; part++)
        for (size_t at = 0; at < baskets->used; at += 1 + (words[at] >> WEIGHT_BITS))
            for (size_t i = MIN(words[at] >> WEIGHT_BITS, baskets->longest);
                 i > 0 && words[at + i] >= cut[part]; i--)
                if (words[at + i] < cut[part + 1])
                    places[next[words[at + i]]++] = (uint32_t)at;
    free(cut);
}

bool next_ranks(Baskets *baskets, size_t ranks)
{
    free(baskets->places);
    if (baskets->end == ranks) {
        free(baskets->words);
        free(baskets->start);
        if (baskets->file)
            fclose(baskets->file);
        return false;
    }
    // Later ranks are in fewer baskets, so a range is wider where the last left room.
    size_t width = (baskets->end - baskets->first) * (baskets->used < baskets->room / 2 ? 2 : 1);
    baskets->first = baskets->end;
    baskets->end = width ? MIN(baskets->first + width, ranks) : ranks;
    while (baskets->file && !load_range(baskets))
        baskets->end = (baskets->first + baskets->end + 1) / 2;
    index_range(baskets);
    progress("counting", baskets->first, ranks);
    return true;
}
