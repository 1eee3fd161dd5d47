#include "data/pairs.h"

size_t merge_pairs(uint64_t *records, size_t count, PairShape shape)
{
    size_t words = 1 + shape.columns, kept = 0;
    for (const uint64_t *record = records; record < records + count * words; record += words) {
        bool repeats = kept > 0 && records[(kept - 1) * words] == record[0];
        kept += !repeats;
        uint64_t *total = records + (kept - 1) * words;
        total[0] = record[0];
        for (size_t word = 1; word < words; word++) {
            if (!repeats)
                total[word] = record[word];
            else if (shape.kind == PAIR_WEIGHT)
                total[word] = weight_word(word_weight(total[word]) + word_weight(record[word]));
            else
                total[word] += record[word];
        }
    }
    return kept;
}
