#include "base/sorter.h"

#include "base/heap.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/scratch.h"
#include "base/sort.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { LEAST_BATCH_RECORDS = 1024 };

// A sorted stretch of the file, and the part of it that is in memory.
typedef struct {
    size_t next, end; // in records
    uint64_t *buffer;
    const uint64_t *head, *buffer_end;
} Run;

// The next record of a run.
typedef struct {
    uint64_t key;
    Run *run;
} Head;

struct Sorter {
    size_t words, batch_size;
    uint64_t key_mask;
    uint64_t *block, *records; // the records lie in the block, between margins
    size_t count, capacity;

    int file;
    size_t spilled;

    bool is_started;
    Head *heap;
    Run *runs;
    size_t run_count, live_runs, run_size;
};

void fail_temporary(void)
{
    fail("cannot use a temporary file in %s: %s; point TMPDIR at a disk with room, or raise "
         "--memory",
         scratch_folder(), strerror(errno));
}

typedef enum { FROM_FILE, TO_FILE } Direction;

static void transfer(const Sorter *sorter, Direction direction, uint64_t *records, size_t first,
                     size_t count)
{
    size_t record_bytes = sorter->words * sizeof *records, size = count * record_bytes;
    for (size_t done = 0; done < size;) {
        char *at = (char *)records + done;
        off_t offset = (off_t)(first * record_bytes + done);
        ssize_t moved = direction == TO_FILE ? pwrite(sorter->file, at, size - done, offset)
                                             : pread(sorter->file, at, size - done, offset);
        if (moved <= 0)
            fail_temporary();
        done += (size_t)moved;
    }
}

static void release_records(Sorter *sorter)
{
    free(sorter->block);
    sorter->block = sorter->records = NULL;
    sorter->count = sorter->capacity = 0;
}

static uint64_t *room_for(Sorter *sorter, size_t count)
{
    size_t words = (sorter->count + count) * sorter->words + 2 * (size_t)BATCH_MARGIN;
    if (words > sorter->capacity) {
        sorter->block = grow(sorter->block, &sorter->capacity, words, sizeof *sorter->block);
        sorter->records =
            (uint64_t *)memset(sorter->block, 0, BATCH_MARGIN * sizeof *sorter->block) +
            BATCH_MARGIN;
    }
    return sorter->records + sorter->count * sorter->words;
}

static void spill(Sorter *sorter)
{
    if (sorter->file < 0)
        sorter->file = scratch_file();
    if (sorter->file < 0)
        fail_temporary();
    transfer(sorter, TO_FILE, sorter->records, sorter->spilled, sorter->count);
    sorter->spilled += sorter->count;
    release_records(sorter);
}

Sorter *sorter_new(size_t words, uint64_t key_mask, size_t memory)
{
    Sorter *sorter = allocate(1, sizeof *sorter);
    *sorter = (Sorter){words, .key_mask = key_mask, .file = -1};
    sorter_set_memory(sorter, memory);
    return sorter;
}

void sorter_free(Sorter *sorter)
{
    for (size_t run = 0; run < sorter->run_count; run++)
        free(sorter->runs[run].buffer);
    if (sorter->file >= 0)
        close(sorter->file);
    free(sorter->runs);
    free(sorter->heap);
    free(sorter->block);
    free(sorter);
}

void sorter_set_memory(Sorter *sorter, size_t memory)
{
    // Sorting or indexing a batch takes as much again; the rest is for the buffers of a merge.
    size_t fitting = memory / (sorter->words * sizeof(uint64_t)) / 3;
    sorter->batch_size = MIN(MAX(fitting, LEAST_BATCH_RECORDS), MAX_BATCH_RECORDS / 2);
}

void sorter_add(Sorter *sorter, const uint64_t *records, size_t count)
{
    memcpy(room_for(sorter, count), records, count * sorter->words * sizeof *records);
    size_t size = sorter->words * sizeof *records;
    expect_more(sorter->block, sorter->count * size, (sorter->count + count) * size,
                MIN(sorter->capacity * sizeof *records, sorter->batch_size * size));
    sorter->count += count;
    if (sorter->count > sorter->batch_size)
        spill(sorter);
}

void sorter_clear(Sorter *sorter)
{
    sorter->count = sorter->spilled = 0;
}

size_t sorter_count(const Sorter *sorter)
{
    return sorter->spilled ? sorter->spilled + (sorter->runs ? 0 : sorter->count) : sorter->count;
}

bool sorter_is_in_memory(const Sorter *sorter)
{
    return sorter->spilled == 0;
}

static void sort_batch(Sorter *sorter, size_t count, Rekey *rekey, void *context)
{
    if (rekey)
        rekey(context, sorter->records, count);
    sort_records(sorter->records, count, sorter->words, sorter->key_mask);
}

void sorter_sort(Sorter *sorter, Rekey *rekey, void *context)
{
    if (sorter->spilled == 0 && sorter->count <= sorter->batch_size) {
        sort_batch(sorter, sorter->count, rekey, context);
        return;
    }
    spill(sorter);
    sorter->run_size = sorter->batch_size;
    room_for(sorter, sorter->run_size);
    for (size_t first = 0; first < sorter->spilled; first += sorter->run_size) {
        size_t count = MIN(sorter->run_size, sorter->spilled - first);
        progress("sorting on disk", first, sorter->spilled);
        transfer(sorter, FROM_FILE, sorter->records, first, count);
        sort_batch(sorter, count, rekey, context);
        transfer(sorter, TO_FILE, sorter->records, first, count);
        sorter->run_count++;
    }
    release_records(sorter);
    sorter->runs = allocate(sorter->run_count, sizeof *sorter->runs);
    sorter->heap = allocate(sorter->run_count, sizeof *sorter->heap);
}

static bool refill(const Sorter *sorter, Run *run)
{
    size_t size = MAX(sorter->batch_size / 4 / sorter->run_count, 16);
    size_t count = MIN(size, run->end - run->next);
    run->buffer = reallocate(run->buffer, size, sorter->words * sizeof *run->buffer);
    transfer(sorter, FROM_FILE, run->buffer, run->next, count);
    run->next += count;
    run->head = run->buffer;
    run->buffer_end = run->buffer + count * sorter->words;
    return count > 0;
}

// Equal keys keep the order of their runs in the file, which makes the merge stable.
static bool comes_first(Head a, Head b)
{
    return a.key < b.key || (a.key == b.key && a.run < b.run);
}

DEFINE_HEAP(heads, Head, comes_first)

static Head head_of(const Sorter *sorter, Run *run)
{
    return (Head){*run->head & sorter->key_mask, run};
}

static void start_merge(Sorter *sorter)
{
    sorter->live_runs = sorter->run_count;
    for (size_t i = 0; i < sorter->run_count; i++) {
        Run *run = &sorter->runs[i];
        run->next = i * sorter->run_size;
        run->end = MIN(run->next + sorter->run_size, sorter->spilled);
        refill(sorter, run);
        heads_push(sorter->heap, i, head_of(sorter, run));
    }
}

static void merge_batch(Sorter *sorter)
{
    size_t words = sorter->words;
    uint64_t last_key = 0;
    for (sorter->count = 0; sorter->live_runs > 0; sorter->count++) {
        Run *run = sorter->heap[0].run;
        uint64_t key = sorter->heap[0].key;
        if (sorter->count >= sorter->batch_size && key != last_key)
            break;
        last_key = key;
        uint64_t *record = room_for(sorter, 1);
        for (size_t word = 0; word < words; word++)
            record[word] = *run->head++;
        bool is_spent = run->head == run->buffer_end && !refill(sorter, run);
        Head next = is_spent ? sorter->heap[--sorter->live_runs] : head_of(sorter, run);
        heads_replace_root(sorter->heap, sorter->live_runs, next);
    }
}

size_t sorter_next(Sorter *sorter, uint64_t **records)
{
    size_t count = sorter->is_started ? 0 : sorter->count;
    if (sorter->spilled) {
        if (!sorter->is_started)
            start_merge(sorter);
        merge_batch(sorter);
        count = sorter->count;
    }
    sorter->is_started = count > 0;
    room_for(sorter, 0);
    *records = sorter->records;
    return count;
}
