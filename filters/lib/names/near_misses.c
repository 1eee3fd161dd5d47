#include "names/near_misses.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/sort.h"
#include "names/parts.h"

#include <stdlib.h>

enum { COMPARED_BYTES = 64, SUGGESTIONS = 3 };

// The fewest edits that make `typed` a part of `name`.
static size_t edits_to_fit(Text typed, Text name)
{
    size_t length = MIN(typed.length, COMPARED_BYTES), edits[COMPARED_BYTES + 1], fewest = length;
    for (size_t i = 0; i <= length; i++)
        edits[i] = i;
    for (size_t at = 0; at < name.length; at++) {
        for (size_t i = 1, diagonal = 0; i <= length; i++) {
            size_t replaced = diagonal + (typed.bytes[i - 1] != name.bytes[at]);
            diagonal = edits[i];
            edits[i] = MIN(replaced, MIN(edits[i], edits[i - 1]) + 1);
        }
        fewest = MIN(fewest, edits[length]);
    }
    return fewest;
}

// The same for words that may stand apart in the name, and in any order.
static size_t edits_by_word(Text typed, Text name)
{
    size_t edits = 0;
    for (Text word; text_split(&typed, ' ', &word);)
        edits += edits_to_fit(word, name);
    return edits;
}

char *suggest_names(const Names *names, const char *typed)
{
    size_t count = names_count(names);
    NameParts parts = {0}, wanted = {0};
    take_apart(&wanted, text_of(typed));
    double *distance = allocate(count, sizeof *distance);
    for (size_t id = 0; id < count; id++) {
        take_apart(&parts, names_get(names, id));
        size_t as_one = edits_to_fit(buffer_text(&wanted.key), buffer_text(&parts.key));
        size_t apart = edits_by_word(buffer_text(&wanted.simple), buffer_text(&parts.simple));
        // Among names that need as many edits, one that starts as typed is nearer, signs and all:
        // `E.T.` Then the shorter is.
        bool starts = text_starts_with(buffer_text(&parts.simple), wanted.simple.bytes);
        distance[id] =
            (double)MIN(as_one, apart) - (starts ? 0.5 : 0) - 1 / (double)(parts.key.length + 3);
    }
    parts_free(&parts);

    uint32_t *order = sorted_order(distance, count, 1);
    size_t near = 0, allowed_edits = wanted.key.length / 3 + 1;
    while (near < MIN(count, SUGGESTIONS) && distance[order[near]] < (double)allowed_edits)
        near++;
    size_t shown = near ? near : MIN(count, SUGGESTIONS);
    Buffer message = {0};
    buffer_add(&message, text_of(near ? "did you mean " : "names here look like "));
    for (size_t i = 0; i < shown; i++) {
        buffer_add(&message, text_of(i == 0 ? "'" : i + 1 < shown ? ", '" : " or '"));
        buffer_add(&message, names_get(names, order[i]));
        buffer_add(&message, text_of("'"));
    }
    buffer_add(&message, text_of(near ? "?" : ""));
    parts_free(&wanted);
    free(distance);
    free(order);
    return message.bytes;
}

void note_near_twins(const Names *names)
{
    size_t count = quiet ? 0 : names_count(names), twins = 0, example = 0;
    uint64_t *records = allocate(count, 2 * sizeof *records); // a hash of all parts, the id
#pragma omp parallel if (count > 20000)
    {
        NameParts parts = {0};
#pragma omp for
        for (size_t id = 0; id < count; id++) {
            take_apart(&parts, names_get(names, id));
            records[2 * id] = parts.key_hash ^ parts.article ^ parts.year ^ parts.aside;
            records[2 * id + 1] = id;
        }
        parts_free(&parts);
    }
    sort_records(records, count, 2, UINT64_MAX);
    for (size_t i = 1; i < count; i++) {
        if (records[2 * i] == records[2 * i - 2]) {
            twins++;
            example = 2 * i + 1;
        }
    }
    if (twins > 0)
        note("%zu name%s from another only in case, accents or punctuation, as '%s' from '%s'; "
             "they are counted apart",
             twins, twins == 1 ? " differs" : "s differ", names_get(names, records[example]).bytes,
             names_get(names, records[example - 2]).bytes);
    free(records);
}
