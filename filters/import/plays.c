#include "import/plays.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/sort.h"
#include "import/draft.h"
#include "import/times.h"
#include "import/tracks.h"

#include <stdlib.h>

enum { DEFAULT_PAUSE = 30 * MINUTE, PLAYS_PER_TASK = 1 << 15 };

static int64_t time_of(Play play)
{
    return (int64_t)(play.key >> FILE_BITS) - TIME_OFFSET;
}

static uint16_t file_of(Play play)
{
    return play.key & FILE_MASK;
}

Plays plays_new(void)
{
    return (Plays){.listeners = names_new(), .items = names_new(), .precision = 1};
}

// If the file ran newest first, then so did its plays that share a time stamp.
static void end_file(Plays *plays)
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

void plays_add(Plays *plays, const char *file, const Play *added, size_t count,
               const size_t left_out[OMISSIONS])
{
    for (Omission why = NAMELESS; why < OMISSIONS; why++)
        plays->left_out[why] += left_out[why];
    if (file != plays->file) {
        end_file(plays);
        plays->file = file;
        plays->files++;
    }
    plays->plays = grow(plays->plays, &plays->capacity, plays->count + count, sizeof(Play));
    for (size_t i = 0; i < count; i++) {
        plays->plays[plays->count] = added[i];
        plays->plays[plays->count++].key |= plays->files & FILE_MASK;
    }
}

// A play and the one before it, as a name; empty unless one file has both, at different times.
static Text step_to(const Play *play, int64_t step[4])
{
    memcpy(step, (int64_t[]){time_of(play[-1]), time_of(*play), play[-1].item, play->item},
           4 * sizeof *step);
    bool is_step = step[0] != step[1] && file_of(play[-1]) == file_of(*play);
    return (Text){(const char *)step, is_step ? 4 * sizeof *step : 0};
}

// Where two exports overlap, one holds the first or the last step of the other.
void plays_join_listeners(Plays *plays)
{
    Play *all = plays->plays;
    Names *ends = names_new();
    size_t *places = allocate(2 * plays->files + 1, sizeof *places);
    int64_t room[4];
    for (size_t i = 1; i < plays->count; i++)
        if (i == 1 || i + 1 == plays->count || file_of(all[i - 2]) != file_of(all[i + 1]))
            places[names_add(ends, step_to(all + i, room))] = i;
    for (size_t i = 1; i < plays->count; i++) {
        Text step = step_to(all + i, room);
        uint32_t end = step.length ? names_find(ends, step) : NO_NAME, own = all[i].listener;
        uint32_t other = end == NO_NAME ? own : all[places[end]].listener;
        for (size_t k = 0; own != other && k < plays->count; k++)
            all[k].listener = all[k].listener == other ? own : all[k].listener;
    }
    names_free(ends);
    free(places);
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
        sort_records((uint64_t *)(sorted + start), place[i] - start, 2, ~(uint64_t)FILE_MASK);
    }
    free(place);
    free(rank);
}

// Where several files hold a listener's play of one item at one time, only the last of them counts.
// Within a file, a repeat is a play.
static void drop_repeats(Plays *plays)
{
    Play *sorted = plays->plays;
    uint16_t *last_file = allocate(names_count(plays->items), sizeof *last_file);
    size_t kept = 0;
    for (size_t start = 0, end = 0; start < plays->count; start = end) {
        int64_t limit =
            (whole_periods(time_of(sorted[start]), plays->precision) + 1) * plays->precision;
        for (; end < plays->count && sorted[end].listener == sorted[start].listener &&
               time_of(sorted[end]) < limit;
             end++)
            last_file[sorted[end].item] = file_of(sorted[end]);
        for (size_t i = start; i < end; i++)
            if (file_of(sorted[i]) == last_file[sorted[i].item])
                sorted[kept++] = sorted[i];
    }
    plays->left_out[REPEATED] = plays->count - kept;
    plays->count = kept;
    free(last_file);
}

static bool starts_list(const Plays *plays, size_t index)
{
    const Play *play = plays->plays + index;
    if (index == 0 || play->listener != play[-1].listener)
        return true;
    int64_t before = time_of(play[-1]), now = time_of(*play), period = plays->period;
    return (plays->pause && now - before > plays->pause) ||
           (period && whole_periods(now, period) != whole_periods(before, period));
}

static size_t list_end(const Plays *plays, size_t start)
{
    size_t end = start + 1;
    while (end < plays->count && !starts_list(plays, end))
        end++;
    return end;
}

// A pair counts once in each list, so a few endless lists would flatten every count.
static void review_lists(const Plays *plays, bool is_default)
{
    size_t lists = 0, in_endless_lists = 0;
    for (size_t start = 0, end = 0; start < plays->count; start = end, lists++) {
        end = list_end(plays, start);
        if (time_of(plays->plays[end - 1]) - time_of(plays->plays[start]) > DAY)
            in_endless_lists += end - start;
    }
    if (is_default && in_endless_lists > plays->count / 2)
        fail("most plays run on for over a day without a pause of 30 minutes; "
             "for a radio station, give --split-every 1h, or else a --split-after");
    note("cut %zu play%s into %zu list%s", plays->count, plural(plays->count), lists,
         plural(lists));
}

// Writes the lists that start among this task's plays.
static void write_lists(void *context, size_t task, Writer *part)
{
    const Plays *plays = context;
    size_t at = task * PLAYS_PER_TASK, limit = MIN(at + PLAYS_PER_TASK, plays->count);
    while (at < limit && !starts_list(plays, at))
        at++;
    Draft draft = {0};
    Buffer name = {0};
    while (at < limit) {
        name.length = 0;
        buffer_add(&name, names_get(plays->listeners, plays->plays[at].listener));
        buffer_add(&name, text_of(name.length ? " " : ""));
        add_time(&name, time_of(plays->plays[at]));
        buffer_room(&name, NAME_PADDING);
        Text row[2] = {buffer_text(&name)};
        for (size_t end = list_end(plays, at); at < end; at++) {
            row[1] = names_get(plays->items, plays->plays[at].item);
            draft_row(&draft, row, 2);
        }
    }
    draft_publish(&draft, part, NULL);
    free(name.bytes);
}

void plays_publish(Plays *plays, Writer *out, const ImportOptions *options, const char *header)
{
    static const char *const reasons[OMISSIONS] = {[TIMELESS] = "with no time",
                                                   "shorter than --min-play, as skipped",
                                                   "with a quantity of zero or less",
                                                   "that another file holds too"};
    end_file(plays);
    sort_plays(plays);
    if (plays->files > 1)
        drop_repeats(plays);
    note_nameless(plays->left_out[NAMELESS], NULL, 0);
    for (Omission why = TIMELESS; why < OMISSIONS; why++)
        if (plays->left_out[why])
            note("left out %zu play%s %s", plays->left_out[why], plural(plays->left_out[why]),
                 reasons[why]);
    if (plays->count == 0)
        fail("the input holds no play with a name and a time; check its format and columns");
    bool is_default = !options->split_after && !options->split_every;
    plays->pause = is_default ? DEFAULT_PAUSE : options->split_after;
    plays->period = options->split_every;
    review_lists(plays, is_default);
    write_header(out, header);
    write_in_parallel(out, (plays->count - 1) / PLAYS_PER_TASK + 1, write_lists, plays);
}
