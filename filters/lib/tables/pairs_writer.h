// Writes records of pairs as a table, at the speed that hundreds of millions of rows need.
#pragma once

#include "data/pairs.h"
#include "tsv/writer.h"

typedef struct PairsFormat PairsFormat;

PairsFormat *pairs_format_new(const Names *items, PairShape shape);
void pairs_format_free(PairsFormat *format);

void write_pairs_header(Writer *writer, const PairsFormat *format);
void write_pairs(Writer *writer, const PairsFormat *format, const uint64_t *records, size_t count);
// The same on all threads.
void write_many_pairs(Writer *writer, const PairsFormat *format, const uint64_t *records,
                      size_t count);
