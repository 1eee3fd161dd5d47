#include "tables/pairs_writer.h"

#include "base/memory.h"
#include "base/threads.h"
#include "tables/numbers.h"

#include <stdlib.h>

enum {
    COPY_BYTES = 32,
    SMALL_COUNTS = 1000,
    CACHED_BYTES = 1 << 18,
    ROWS_AT_ONCE = 128,
    ROWS_PER_TASK = 1 << 13
};

typedef struct {
    char digits[4];
    uint32_t length;
} SmallCount;

// Names and small counts are spelt once, each with its tab, and then copied at a fixed width.
struct PairsFormat {
    PairShape shape;
    Buffer spelt;
    size_t *start; // of each name in `spelt`
    size_t longest_name, longest_row;
    SmallCount small[SMALL_COUNTS];
};

PairsFormat *pairs_format_new(const Names *items, PairShape shape)
{
    PairsFormat *format = allocate(1, sizeof *format);
    format->shape = shape;
    format->start = allocate(names_count(items) + 1, sizeof *format->start);
    size_t longest = 0;
    for (size_t id = 0; id < names_count(items); id++) {
        spell_name(&format->spelt, names_get(items, id));
        buffer_add(&format->spelt, text_of("\t"));
        format->start[id + 1] = format->spelt.length;
        longest = MAX(longest, format->start[id + 1] - format->start[id]);
    }
    buffer_room(&format->spelt, COPY_BYTES);
    format->longest_name = longest;
    format->longest_row = 2 * (longest + COPY_BYTES) + shape.columns * NUMBER_BYTES;

    for (size_t count = 0; count < SMALL_COUNTS; count++) {
        char *digits = format->small[count].digits, *end = format_count(digits, count);
        *end = '\t';
        format->small[count].length = (uint32_t)(end + 1 - digits);
    }
    return format;
}

void pairs_format_free(PairsFormat *format)
{
    free(format->spelt.bytes);
    free(format->start);
    free(format);
}

void write_pairs_header(Writer *writer, const PairsFormat *format)
{
    write_string(writer, "item1");
    write_string(writer, "item2");
    for (size_t gap = 0; format->shape.kind == PAIR_GAPS && gap < format->shape.columns; gap++) {
        char name[NUMBER_BYTES] = "d";
        write_name(writer, text_between(name, format_count(name + 1, gap)));
    }
    if (format->shape.kind != PAIR_GAPS)
        write_string(writer, format->shape.kind == PAIR_COUNT ? "count" : "weight");
    end_row(writer);
}

INLINED char *put_name(char *out, const char *spelt, const size_t *start, size_t copied)
{
    const char *name = spelt + start[0];
    size_t length = start[1] - start[0];
    memcpy(out, name, copied);
    if (copied == COPY_BYTES && __builtin_expect(length > COPY_BYTES, 0))
        memcpy(out, name, length);
    return out + length;
}

INLINED char *put_rows(char *out, const PairsFormat *format, const uint64_t *record, size_t count,
                       size_t words, size_t copied)
{
    const char *spelt = format->spelt.bytes;
    const size_t *start = format->start;
    const bool is_weight = format->shape.kind == PAIR_WEIGHT;
    const uint64_t small_limit = is_weight ? 0 : SMALL_COUNTS;
    for (size_t row = 0; format->spelt.length > CACHED_BYTES && row < count; row++)
        __builtin_prefetch(spelt + start[(uint32_t)record[row * words]]);
    for (; count > 0; count--, record += words) {
        out = put_name(out, spelt, start + (record[0] >> 32), copied);
        out = put_name(out, spelt, start + (uint32_t)record[0], copied);
#pragma GCC unroll 3
        for (size_t word = 1; word < words; word++) {
            uint64_t value = record[word];
            if (value < small_limit) {
                SmallCount small = format->small[value];
                memcpy(out, small.digits, sizeof small.digits);
                out += small.length;
            } else {
                out = is_weight ? format_number(out, word_weight(value)) : format_count(out, value);
                *out++ = '\t';
            }
        }
        out[-1] = '\n';
    }
    return out;
}

// Ratings with numeric ids, and playlists, get loops of their own.
VECTORISED static char *put_any_rows(char *out, const PairsFormat *format, const uint64_t *records,
                                     size_t count)
{
    size_t words = 1 + format->shape.columns;
    if (words == 2 && format->longest_name <= sizeof(uint64_t))
        return put_rows(out, format, records, count, 2, sizeof(uint64_t));
    if (words == 4)
        return put_rows(out, format, records, count, 4, COPY_BYTES);
    return put_rows(out, format, records, count, words, COPY_BYTES);
}

void write_pairs(Writer *writer, const PairsFormat *format, const uint64_t *records, size_t count)
{
    for (size_t first = 0; first < count; first += ROWS_AT_ONCE) {
        char *out = writer_room(writer, ROWS_AT_ONCE * format->longest_row);
        writer_advance(writer,
                       put_any_rows(out, format, records + first * (1 + format->shape.columns),
                                    MIN(ROWS_AT_ONCE, count - first)));
    }
}

typedef struct {
    const PairsFormat *format;
    const uint64_t *records;
    size_t count;
} Batch;

static void write_part(void *context, size_t task, Writer *part)
{
    const Batch *batch = context;
    size_t first = task * ROWS_PER_TASK, words = 1 + batch->format->shape.columns;
    write_pairs(part, batch->format, batch->records + first * words,
                MIN(ROWS_PER_TASK, batch->count - first));
}

void write_many_pairs(Writer *writer, const PairsFormat *format, const uint64_t *records,
                      size_t count)
{
    write_in_parallel(writer, (count + ROWS_PER_TASK - 1) / ROWS_PER_TASK, write_part,
                      &(Batch){format, records, count});
}
