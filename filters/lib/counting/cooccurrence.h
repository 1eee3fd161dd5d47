// Step 1 of the method (docs/method.md): counts the pairs in a batch of lists.
#pragma once

#include "counting/lists.h"
#include "data/pairs.h"

typedef struct Counter Counter;

// With `every`, each occurrence of a pair counts, not each list that holds it.
Counter *counter_new(Lists *lists, PairShape shape, bool every);

// Turns to a batch, notes its items' pairings, and returns the number of tasks that count it.
size_t counter_load(Counter *counter, const Batch *batch);
// Tasks may run in parallel. Taken in order, they give each pair of the batch once, in byte order.
void counter_run(Counter *counter, size_t task, PairSink *sink, void *context);

// Counts every batch in turn, for lists that do not fit in memory at once. Returns their pairs in
// byte order, where one may stand several times.
Sorter *count_in_batches(Counter *counter, Lists *lists, size_t memory);
