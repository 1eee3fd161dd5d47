// The entries of lists, as they were read.
#pragma once

#include "base/names.h"
#include "base/sorter.h"

// Each record is `list << 32 | item`, followed by a sort key if the events have an order.
// A list whose id is a short plain number is that number, which spares storing millions of names;
// any other is NAMED_LIST + its id among the list names.
typedef struct {
    Names *items, *list_names;
    Sorter *records;
    bool has_order;
    size_t rows, unrated; // rows read, and those of them that had no rating to compare
    double min_rating;    // that rows had to reach, or NAN
} Events;

#define NAMED_LIST (UINT32_C(1) << 31)

enum { LIST_ID_BYTES = 16 };
// A list's id as it was written. A number is spelt into `spelt`.
Text list_id(const Events *events, uint32_t list, char spelt[LIST_ID_BYTES]);
// A number that depends on a list's id alone, and not on its place in the files.
uint64_t list_key(const Events *events, uint32_t list);

// Is shown records of so many words, with the number of the file that they come from.
typedef void RecordVisitor(void *context, size_t file, const uint64_t *records, size_t count,
                           size_t words);
