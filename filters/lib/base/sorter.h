// A stable sort of more records than may be held in memory. What does not fit goes to one nameless
// file in TMPDIR, which is therefore gone after any exit.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A batch has a margin of this many zero words before it, and room for as many after it.
enum { BATCH_MARGIN = 32, MAX_BATCH_RECORDS = 1 << 28 };

typedef struct Sorter Sorter;

// Ends the program with the reason, from errno, why a file in TMPDIR could not be used.
_Noreturn void fail_temporary(void);

// Records and keys are as for sort_records().
Sorter *sorter_new(size_t words, uint64_t key_mask, size_t memory);
void sorter_free(Sorter *sorter);
void sorter_set_memory(Sorter *sorter, size_t memory);

void sorter_add(Sorter *sorter, const uint64_t *records, size_t count);
void sorter_clear(Sorter *sorter);
size_t sorter_count(const Sorter *sorter);

// Ends the adding. `rekey`, if given, may first change each record.
typedef void Rekey(void *context, uint64_t *records, size_t count);
void sorter_sort(Sorter *sorter, Rekey *rekey, void *context);
// Whether the first batch holds every record.
bool sorter_is_in_memory(const Sorter *sorter);

// The next batch in key order, or 0 at the end, after which it starts again. Records with one key
// are in one batch, even if that takes more memory.
size_t sorter_next(Sorter *sorter, uint64_t **records);
