#include "import/plays.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/sort.h"
#include "import/times.h"

#include <stdlib.h>

enum { DEFAULT_PAUSE = 30 * MINUTE, PLAYS_PER_TASK = 1 << 15 };

static int64_t time_of(Play play)
{
    return (int64_t)(play.key ^ play_key(0));
}

Plays plays_new(void)
{
    return (Plays){.listeners = names_new(), .items = names_new()};
}

void plays_add(Plays *plays, const Play *added, size_t count)
{
    if (count == 0)
        return;
    plays->plays = grow(plays->plays, &plays->capacity, plays->count + count, sizeof(Play));
    memcpy(plays->plays + plays->count, added, count * sizeof(Play));
    plays->count += count;
}

void plays_end_file(Plays *plays)
{
    size_t first = plays->file_start, end = plays->count;
    uint64_t *previous = allocate(names_count(plays->listeners), sizeof *previous);
    int64_t rises = 0;
    for (size_t i = first; i < end; i++) {
        Play play = plays->plays[i];
        if (previous[play.listener])
            rises += (play.key > previous[play.listener]) - (play.key < previous[play.listener]);
        previous[play.listener] = play.key;
    }
    free(previous);
    for (; rises < 0 && first + 1 < end; first++, end--) {
        Play swapped = plays->plays[first];
        plays->plays[first] = plays->plays[end - 1];
        plays->plays[end - 1] = swapped;
    }
    plays->file_start = plays->count;
}

static void sort_by_time(Play *plays, size_t count)
{
    uint64_t differing = 0;
    bool is_sorted = true;
    for (size_t i = 1; i < count; i++) {
        differing |= plays[i].key ^ plays[0].key;
        is_sorted &= plays[i - 1].key <= plays[i].key;
    }
    if (!is_sorted)
        sort_records(&plays->key, count, 2, differing);
}

// By listener's name, then by time.
static void sort_plays(Plays *plays)
{
    size_t listeners = names_count(plays->listeners);
    uint32_t *rank = names_sort(plays->listeners);
    size_t *place = allocate(listeners + 1, sizeof *place);
    for (size_t i = 0; i < plays->count; i++) {
        plays->plays[i].listener = rank[plays->plays[i].listener];
        place[plays->plays[i].listener + 1]++;
    }
    for (size_t i = 0; i < listeners; i++)
        place[i + 1] += place[i];
    Play *sorted = allocate(plays->count, sizeof *sorted);
    for (size_t i = 0; i < plays->count; i++)
        sorted[place[plays->plays[i].listener]++] = plays->plays[i];
    free(plays->plays);
    plays->plays = sorted;

#pragma omp parallel for schedule(dynamic, 16)
    for (size_t i = 0; i < listeners; i++) {
        size_t start = i ? place[i - 1] : 0;
        sort_by_time(sorted + start, place[i] - start);
    }
    free(place);
    free(rank);
}

typedef struct {
    const Plays *plays;
    int64_t pause, period; // either may be 0
    Buffer spellings;      // item i, ready to write, ends at spelling_start[i + 1]
    size_t *spelling_start;
} Cutting;

static bool starts_list(const Cutting *cutting, size_t index)
{
    const Play *plays = cutting->plays->plays;
    if (index == 0 || plays[index].listener != plays[index - 1].listener)
        return true;
    int64_t before = time_of(plays[index - 1]), now = time_of(plays[index]);
    return (cutting->pause && now - before > cutting->pause) ||
           (cutting->period &&
            whole_periods(now, cutting->period) != whole_periods(before, cutting->period));
}

static size_t list_end(const Cutting *cutting, size_t start)
{
    size_t end = start + 1;
    while (end < cutting->plays->count && !starts_list(cutting, end))
        end++;
    return end;
}

// A pair counts once in each list, so a few endless lists would flatten every count.
static void review_lists(const Cutting *cutting, bool is_default)
{
    const Plays *plays = cutting->plays;
    size_t lists = 0, in_endless_lists = 0;
    for (size_t start = 0, end = 0; start < plays->count; start = end, lists++) {
        end = list_end(cutting, start);
        if (time_of(plays->plays[end - 1]) - time_of(plays->plays[start]) > DAY)
            in_endless_lists += end - start;
    }
    if (is_default && in_endless_lists > plays->count / 2)
        fail("most plays run on for over a day without a pause of 30 minutes; "
             "for a radio station, give --split-every 1h, or else a --split-after");
    note("cut %zu play%s into %zu list%s", plays->count, plural(plays->count), lists,
         plural(lists));
}

static void spell_items(Cutting *cutting)
{
    const Names *items = cutting->plays->items;
    cutting->spelling_start = allocate(names_count(items) + 1, sizeof(size_t));
    for (size_t item = 0; item < names_count(items); item++) {
        spell_name(&cutting->spellings, names_get(items, item));
        buffer_add(&cutting->spellings, text_of("\n"));
        cutting->spelling_start[item + 1] = cutting->spellings.length;
    }
}

// It ends in a time, so it never needs quotes.
static void name_list(Buffer *name, const Plays *plays, Play first)
{
    name->length = 0;
    buffer_add(name, names_get(plays->listeners, first.listener));
    if (name->length)
        buffer_add(name, text_of(" "));
    add_time(name, time_of(first));
    buffer_add(name, text_of("\t"));
}

// Writes the lists that start among this task's plays.
static void write_lists(void *context, size_t task, Writer *part)
{
    const Cutting *cutting = context;
    const Plays *plays = cutting->plays;
    size_t at = task * PLAYS_PER_TASK, limit = MIN(at + PLAYS_PER_TASK, plays->count);
    while (at < limit && !starts_list(cutting, at))
        at++;
    Buffer name = {0};
    while (at < limit) {
        name_list(&name, plays, plays->plays[at]);
        for (size_t end = list_end(cutting, at); at < end; at++) {
            const size_t *start = cutting->spelling_start + plays->plays[at].item;
            size_t length = start[1] - start[0];
            char *out = text_put(writer_room(part, name.length + length), buffer_text(&name));
            writer_advance(part,
                           text_put(out, (Text){cutting->spellings.bytes + start[0], length}));
        }
    }
    free(name.bytes);
}

void plays_publish(Plays *plays, Writer *out, const ImportOptions *options, const char *header)
{
    if (plays->count == 0)
        fail("the input holds no play with a name and a time; check its format and columns");
    bool is_default = !options->split_after && !options->split_every;
    Cutting cutting = {.plays = plays,
                       .pause = is_default ? DEFAULT_PAUSE : options->split_after,
                       .period = options->split_every};
    sort_plays(plays);
    review_lists(&cutting, is_default);
    spell_items(&cutting);

    write_header(out, header);
    write_in_parallel(out, (plays->count - 1) / PLAYS_PER_TASK + 1, write_lists, &cutting);

    free(cutting.spellings.bytes);
    free(cutting.spelling_start);
    free(plays->plays);
    names_free(plays->listeners);
    names_free(plays->items);
}
