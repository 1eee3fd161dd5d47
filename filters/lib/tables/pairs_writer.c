#include "tables/pairs_writer.h"

#include "base/memory.h"
#include "base/threads.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum {
    COPY_BYTES = 32,
    SMALL_COUNTS = 1000,
    CACHED_NAMES = 20000,
    ROWS_AHEAD = 40,
    BYTES_AT_ONCE = 1 << 17,
    ROWS_PER_TASK = 1 << 13
};

typedef struct {
    char digits[4];
    uint32_t length;
} SmallCount;

// A name with its tab, or where a longer one is spelt.
typedef union {
    struct {
        char bytes[COPY_BYTES - 1];
        uint8_t length; // COPY_BYTES if it does not fit
    };
    Text whole;
} ShortName;

// Names and small counts are spelt once, each with its tab, and then copied at a fixed width.
struct PairsFormat {
    PairShape shape;
    ShortName *names;
    size_t name_count, longest_name;
    SmallCount small[SMALL_COUNTS];
};

static void spell_names(PairsFormat *format, const Names *items)
{
    format->name_count = names_count(items);
    format->names = allocate_aligned(format->name_count, sizeof(ShortName));
    Buffer spelt = {0};
    for (size_t id = 0; id < format->name_count; id++, spelt.length = 0) {
        Text whole = names_get(items, id);
        spell_name(&spelt, whole);
        ShortName *name = &format->names[id];
        name->length = (uint8_t)MIN(spelt.length + 1, COPY_BYTES);
        if (name->length < COPY_BYTES)
            *text_put(name->bytes, buffer_text(&spelt)) = '\t';
        else
            name->whole =
                spelt.length > whole.length ? text_of(text_copy(buffer_text(&spelt))) : whole;
        format->longest_name = MAX(format->longest_name, spelt.length + 1);
    }
    free(spelt.bytes);
}

const PairsFormat *start_pairs(Writer *writer, const Names *items, PairShape shape)
{
    PairsFormat *format = allocate(1, sizeof *format);
    format->shape = shape;
    spell_names(format, items);
    for (size_t count = 0; count < SMALL_COUNTS; count++) {
        char *digits = format->small[count].digits, *end = format_count(digits, count);
        *end = '\t';
        format->small[count].length = (uint32_t)(end + 1 - digits);
    }

    write_string(writer, "item1");
    write_string(writer, "item2");
    for (size_t gap = 0; shape.kind == PAIR_GAPS && gap < shape.columns; gap++) {
        char name[1 + NUMBER_BYTES] = "d";
        write_name(writer, text_between(name, format_count(name + 1, gap)));
    }
    if (shape.kind != PAIR_GAPS)
        write_string(writer, shape.kind == PAIR_COUNT ? "count" : "weight");
    end_row(writer);
    return format;
}

INLINED char *put_name(char *out, const ShortName *names, size_t id, size_t copied)
{
    size_t length = names[id].length;
    memcpy(out, &names[id], copied);
    if (copied < COPY_BYTES || __builtin_expect(length < COPY_BYTES, 1))
        return out + length;
    out = text_put(out, names[id].whole);
    *out = '\t';
    return out + 1;
}

INLINED char *put_rows(char *out, const PairsFormat *format, const uint64_t *record, size_t count,
                       size_t words, size_t copied)
{
    const ShortName *names = format->names;
    const bool is_large = format->name_count > CACHED_NAMES;
    const bool is_weight = format->shape.kind == PAIR_WEIGHT;
    const uint64_t small_limit = is_weight ? 0 : SMALL_COUNTS;
    // Second items come in no order that a cache foresees, so their names are fetched ahead.
    for (size_t row = 0; is_large && row < MIN(count, ROWS_AHEAD); row++)
        __builtin_prefetch(&names[(uint32_t)record[row * words]]);
    for (; count > 0; count--, record += words) {
        if (is_large && count > ROWS_AHEAD)
            __builtin_prefetch(&names[(uint32_t)record[ROWS_AHEAD * words]]);
        out = put_name(out, names, record[0] >> 32, copied);
        out = put_name(out, names, (uint32_t)record[0], copied);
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
    size_t longest_row =
        2 * (format->longest_name + COPY_BYTES) + format->shape.columns * NUMBER_BYTES;
    size_t at_once = BYTES_AT_ONCE / longest_row + 1;
    for (size_t first = 0; first < count; first += at_once) {
        char *out = writer_room(writer, at_once * longest_row);
        writer_advance(writer,
                       put_any_rows(out, format, records + first * (1 + format->shape.columns),
                                    MIN(at_once, count - first)));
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
