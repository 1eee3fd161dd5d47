// Writes records of pairs as a table, at the speed that hundreds of millions of rows need.
#pragma once

#include "data/pairs.h"
#include "tsv/writer.h"

typedef struct PairsFormat PairsFormat;

// Writes the header.
const PairsFormat *start_pairs(Writer *writer, const Names *items, PairShape shape);
void write_pairs(Writer *writer, const PairsFormat *format, const uint64_t *records, size_t count);
// The same on all threads.
void write_many_pairs(Writer *writer, const PairsFormat *format, const uint64_t *records,
                      size_t count);
