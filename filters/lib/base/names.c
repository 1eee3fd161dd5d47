#include "base/names.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/sort.h"
#include "base/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

// An open-addressing hash table that is read without a lock. Spellings never move, and an outgrown
// table stays alive, so a reader can at worst miss a name that is being added.

typedef struct {
    uint32_t id, length;
    char bytes[];
} Spelling;

typedef _Atomic(Spelling *) Slot;

typedef struct {
    size_t mask;
    Slot *slot;
} Slots;

// Ids are often small numbers, which are also listed by value: the name's id + 1, or 0.
typedef _Atomic(uint32_t) Number;
enum { SMALL_NUMBERS = 1000000, FEWEST_SLOTS = 128 };

struct Names {
    _Atomic(Slots *) slots;
    _Atomic(Number *) numbers;
    pthread_mutex_t lock;
    Spelling **by_id;
    size_t count, capacity, spellings;
    char *free_bytes;
    size_t free_count;
    void **blocks;
    size_t block_count, block_capacity, size;
};

static inline uint64_t fold(uint64_t a, uint64_t b)
{
    unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

// Folded products of pairs of words, as in wyhash. The mask hides the bytes past the length.
static inline uint64_t hash_piece(uint64_t seed, const char *bytes, size_t length)
{
    static const uint64_t ones_then_zeros[8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    const char *mask = (const char *)ones_then_zeros + NAME_PADDING - MIN(length, NAME_PADDING);
    return fold((load_word(bytes) & load_word(mask)) ^ 0x9e3779b97f4a7c15U,
                (load_word(bytes + 8) & load_word(mask + 8)) ^ 0xbf58476d1ce4e5b9U ^ seed) +
           fold((load_word(bytes + 16) & load_word(mask + 16)) ^ 0x94d049bb133111ebU,
                (load_word(bytes + 24) & load_word(mask + 24)) ^ 0xd6e8feb86659fd93U ^ seed);
}

// The pieces after the first are whole, and so need no mask: the last overlaps the one before it.
static inline uint64_t hash_padded(Text name)
{
    uint64_t hash = hash_piece(0, name.bytes, name.length);
    for (size_t done = NAME_PADDING; done < name.length; done += NAME_PADDING)
        hash = hash_piece(hash + name.length, name.bytes + MIN(done, name.length - NAME_PADDING),
                          NAME_PADDING);
    return hash ^ (hash >> 32);
}

static inline Spelling *spelling_at(const Slots *slots, uint64_t hash)
{
    return atomic_load_explicit(&slots->slot[hash & slots->mask], memory_order_acquire);
}

static inline uint32_t probe(const Slots *slots, Text padded, uint64_t hash)
{
    for (const Spelling *found = spelling_at(slots, hash); found;
         found = spelling_at(slots, ++hash))
        if (padded_equal(padded, (Text){found->bytes, found->length}))
            return found->id;
    return NO_NAME;
}

bool names_find_numbers(const Names *names, uint32_t *values, size_t count)
{
    const Number *numbers = names->numbers;
    for (size_t i = 0; numbers && i < count; i++) {
        if (values[i] >= SMALL_NUMBERS)
            return false;
        values[i] = atomic_load_explicit(&numbers[values[i]], memory_order_relaxed) - 1;
    }
    return numbers != NULL;
}

VECTORISED static void find_batch(const Names *names, const Text *wanted, size_t count,
                                  uint32_t *ids)
{
    // Each name passes three stages a few steps apart, so that cache misses overlap with the work.
    enum { STEP = 28, RING = 64 };
    const Slots slots = *names->slots;
    uint64_t hash[RING] = {0};
    for (size_t i = 0; i < count + 2 * (size_t)STEP; i++) {
        if (i < count) {
            hash[i % RING] = hash_padded(wanted[i]);
            __builtin_prefetch(&slots.slot[hash[i % RING] & slots.mask]);
        }
        const Spelling *first =
            i - STEP < count ? spelling_at(&slots, hash[(i - STEP) % RING]) : NULL;
        if (first) {
            __builtin_prefetch(first);
            __builtin_prefetch(first->bytes + NAME_PADDING - 1);
        }
        size_t last = i - 2 * (size_t)STEP;
        if (last < count)
            ids[last] = probe(&slots, wanted[last], hash[last % RING]);
    }
}

void names_find_padded(const Names *names, const Text *wanted, size_t count, uint32_t *ids)
{
    find_batch(names, wanted, count, ids);
}

uint32_t names_find_one_padded(const Names *names, Text name)
{
    return probe(names->slots, name, hash_padded(name));
}

uint32_t names_find(const Names *names, Text name)
{
    char small[256];
    size_t size = name.length + NAME_PADDING;
    char *bytes = size <= sizeof small ? small : allocate(size, 1);
    memset(bytes + name.length, 0, NAME_PADDING);
    Text padded = {memcpy(bytes, name.bytes, name.length), name.length};
    uint32_t id = names_find_one_padded(names, padded);
    if (bytes != small)
        free(bytes);
    return id;
}

static void *new_block(Names *names, size_t size)
{
    names->blocks =
        grow(names->blocks, &names->block_capacity, names->block_count + 1, sizeof *names->blocks);
    names->size += size;
    return names->blocks[names->block_count++] = allocate(size, 1);
}

static uint64_t hash_spelling(const Spelling *spelling)
{
    return hash_padded((Text){spelling->bytes, spelling->length});
}

static void place(const Slots *slots, Spelling *spelling, uint64_t hash)
{
    while (spelling_at(slots, hash))
        hash++;
    atomic_store_explicit(&slots->slot[hash & slots->mask], spelling, memory_order_release);
}

// The old slots are taken in order, which fills the new ones nearly in order too. It is the
// spellings that lie scattered, so a batch of them is fetched before any is hashed.
static void resize(Names *names, size_t count)
{
    const Slots *old = names->slots;
    Slots *slots = new_block(names, sizeof *slots + count * sizeof(Slot));
    *slots = (Slots){count - 1, (Slot *)(slots + 1)};
    for (size_t first = 0; old && first <= old->mask; first += FEWEST_SLOTS) {
        Spelling *batch[FEWEST_SLOTS];
        size_t size = 0;
        for (size_t i = first; i < first + FEWEST_SLOTS; i++)
            size += (batch[size] = spelling_at(old, i)) != NULL;
        for (size_t i = 0; i < size; i++)
            __builtin_prefetch(batch[i]);
        for (size_t i = 0; i < size; i++)
            place(slots, batch[i], hash_spelling(batch[i]));
    }
    names->slots = slots;
}

static void list_number(Names *names, const Spelling *spelling)
{
    uint64_t number = 0;
    if (!is_plain_number((Text){spelling->bytes, spelling->length}, &number) ||
        number >= SMALL_NUMBERS)
        return;
    if (!names->numbers)
        names->numbers =
            allocate(SMALL_NUMBERS, sizeof(Number)); // only the pages in use take memory
    names->numbers[number] = spelling->id + 1;
}

void names_reserve(Names *names, size_t count)
{
    // A collision costs a cache miss, so only a huge table is let fill by half.
    size_t slot_count = names->slots->mask + 1;
    while (count > slot_count / (slot_count < 1 << 22 ? 4 : 2))
        slot_count *= 2;
    if (slot_count > names->slots->mask + 1)
        resize(names, slot_count);
}

static Spelling *add_spelling(Names *names, Text text, uint32_t id)
{
    names_reserve(names, ++names->spellings);
    size_t size = sizeof(Spelling) + (text.length / 8 + 1) * 8;
    if (size > names->free_count) {
        names->free_count = MAX(size, names->size / 2);
        names->free_bytes = new_block(names, names->free_count + NAME_PADDING);
    }
    Spelling *spelling = (Spelling *)names->free_bytes;
    names->free_bytes += size;
    names->free_count -= size;
    *spelling = (Spelling){id, (uint32_t)text.length};
    memcpy(spelling->bytes, text.bytes, text.length);
    place(names->slots, spelling, hash_spelling(spelling));
    list_number(names, spelling);
    return spelling;
}

uint32_t names_add(Names *names, Text name)
{
    pthread_mutex_lock(&names->lock);
    uint32_t id = names_find(names, name);
    if (id == NO_NAME) {
        if (names->count == MAX_NAMES)
            fail("more than %d different names; check that the right columns are read", MAX_NAMES);
        id = (uint32_t)names->count++;
        names->by_id = grow(names->by_id, &names->capacity, names->count, sizeof(Spelling *));
        names->by_id[id] = add_spelling(names, name, id);
    }
    pthread_mutex_unlock(&names->lock);
    return id;
}

void names_add_spelling(Names *names, Text spelling, uint32_t id)
{
    pthread_mutex_lock(&names->lock);
    if (names_find(names, spelling) == NO_NAME)
        add_spelling(names, spelling, id);
    pthread_mutex_unlock(&names->lock);
}

Names *names_new(void)
{
    Names *names = allocate(1, sizeof *names);
    pthread_mutex_init(&names->lock, NULL);
    resize(names, FEWEST_SLOTS);
    return names;
}

void names_free(Names *names)
{
    if (!names)
        return;
    for (size_t i = 0; i < names->block_count; i++)
        free(names->blocks[i]);
    free(names->blocks);
    free(names->numbers);
    free(names->by_id);
    free(names);
}

size_t names_count(const Names *names)
{
    return names->count;
}

size_t names_size(const Names *names)
{
    return names->size - names->free_count + names->count * sizeof(Spelling *);
}

Text names_get(const Names *names, size_t id)
{
    return (Text){names->by_id[id]->bytes, names->by_id[id]->length};
}

// Sorts (key, id) records of names that agree in their first `depth` words, a word at a time.
static void sort_from(const Names *names, uint64_t *records, size_t count, size_t depth)
{
    bool all_ended = true;
    for (size_t i = 0; i < count; i++) {
        Text name = names_get(names, records[2 * i + 1]);
        all_ended &= name.length <= 8 * depth;
        records[2 * i] = 0;
        for (size_t at = 8 * depth; at < 8 * depth + 8; at++)
            records[2 * i] = records[2 * i] << 8 | (at < name.length ? (uint8_t)name.bytes[at] : 0);
    }
    sort_records(records, count, 2, UINT64_MAX);
    for (size_t start = 0, end = 0; start < count && !all_ended; start = end) {
        while (end < count && records[2 * end] == records[2 * start])
            end++;
        if (end - start > 1)
            sort_from(names, records + 2 * start, end - start, depth + 1);
    }
}

uint32_t *names_order(const Names *names)
{
    uint64_t *records = allocate(names->count, 2 * sizeof *records);
    for (size_t id = 0; id < names->count; id++)
        records[2 * id + 1] = id;
    sort_from(names, records, names->count, 0);
    uint32_t *order = allocate(names->count, sizeof *order);
    for (size_t i = 0; i < names->count; i++)
        order[i] = (uint32_t)records[2 * i + 1];
    free(records);
    return order;
}

uint32_t *names_sort(Names *names)
{
    uint32_t *order = names_order(names), *new_id = allocate(names->count, sizeof *new_id);
    Spelling **by_id = allocate(names->capacity, sizeof(Spelling *));
    for (size_t i = 0; i < names->count; i++) {
        new_id[order[i]] = (uint32_t)i;
        by_id[i] = names->by_id[order[i]];
    }
    free(order);
    free(names->by_id);
    names->by_id = by_id;

    const Slots *slots = names->slots;
    for (size_t i = 0; i <= slots->mask; i++) {
        Spelling *spelling = spelling_at(slots, i);
        if (spelling) {
            spelling->id = new_id[spelling->id];
            list_number(names, spelling);
        }
    }
    return new_id;
}
