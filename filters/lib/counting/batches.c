#include "counting/cooccurrence.h"

static void add_records(void *sorter, const uint64_t *records, size_t count)
{
#pragma omp critical(add_records)
    sorter_add(sorter, records, count);
}

Sorter *count_in_batches(Counter *counter, Lists *lists, PairShape shape, size_t memory)
{
    // The lists have the memory at first, and the pairs once they are to be sorted.
    Sorter *pairs = sorter_new(1 + shape.columns, UINT64_MAX, memory / 4);
    for (Batch batch; next_batch(lists, &batch);) {
        size_t tasks = counter_load(counter, &batch);
#pragma omp parallel for schedule(dynamic)
        for (size_t task = 0; task < tasks; task++)
            counter_run(counter, task, add_records, pairs);
    }
    sorter_free(lists->events.records);
    lists->events.records = NULL;
    sorter_set_memory(pairs, memory / 4 * 3);
    sorter_sort(pairs, NULL, NULL);
    return pairs;
}
