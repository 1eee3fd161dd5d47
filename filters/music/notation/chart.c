#include "music/notation/chart.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "music/notation/chord_symbol.h"
#include "music/notation/spelling.h"
#include "music/theory/route.h"

#define BAR (4 * QUARTER)

// The dash or comma of Am-F or Am,F. In A-7 and C:(1,5) no root follows.
static bool at_joint(const Scanner *in)
{
    Text rest = unread(in);
    return rest.length > 1 && is_one_of(rest.bytes[0], "-,") && is_one_of(rest.bytes[1], "ABCDEFG");
}

// A word, or a bar line with its repeat signs; empty at the end of the line.
static Text take_token(Scanner *in)
{
    skip_blanks(in);
    in->at += at_joint(in);
    const char *start = in->at;
    if (peek(in) == '|' || take_string(in, ":|")) {
        while (take_any(in, "| : ]"))
            continue;
        return text_between(start, in->at);
    }
    while (!at_end(in) && !is_one_of(*in->at, " \t|") && !text_starts_with(unread(in), ":|") &&
           !text_starts_with(unread(in), "\u00a0") && !at_joint(in))
        in->at++;
    Text token = text_between(start, in->at);
    token.length -= token.length > 1 && is_one_of(start[token.length - 1], ",;");
    return token;
}

// The chord before goes on.
static bool is_hold(Text token)
{
    return token.length == 1 && is_one_of(token.bytes[0], "/.%");
}

// Dashes and arrows that only stand between chords.
static bool is_filler(Text token)
{
    return text_is_among(token, "-> - – — → >");
}

// The 4 of x4, 4x or (x4); else 0.
static int times_of(Text token)
{
    Scanner in = scan(token);
    take(&in, '(');
    bool has_sign = take_any(&in, "x ×");
    int times = take_number(&in, 0);
    has_sign = has_sign || take_any(&in, "x ×");
    take(&in, ')');
    return has_sign && at_end(&in) ? times : 0;
}

static Key sounding_key(const Chart *chart)
{
    Key key = chart->key;
    if (key_is_known(key) && chart->shift != 0)
        key.tonic = (int8_t)plainest_name(pitch_class(key.tonic + chart->shift));
    return key;
}

static bool parse_chord(const Chart *chart, Text token, Sign *sign)
{
    if (token.length > 2 && token.bytes[0] == '(' && token.bytes[token.length - 1] == ')')
        token = (Text){token.bytes + 1, token.length - 2};
    *sign = (Sign){.kind = CHORD_SIGN, .key = sounding_key(chart)};
    sign->label = read_chord_symbol(token, chart->shift, chart->labels, &sign->chord);
    return sign->label;
}

bool is_chord_symbol(const Chart *chart, Text token)
{
    return parse_chord(chart, token, &(Sign){0});
}

void count_skipped(const Chart *chart, Skipped *skipped, Text text)
{
    if (skipped->count++ == 0)
        *skipped = (Skipped){1, chart->document->place.line, text};
}

// A chord symbol takes no time of its own, so a rest stands under each.
void add_hold(Chart *chart)
{
    score_add(&chart->score, (Sign){.kind = REST_SIGN, .key = sounding_key(chart), .length = BAR});
}

void add_chord(Chart *chart, Text token)
{
    Sign sign;
    if (!parse_chord(chart, token, &sign)) {
        count_skipped(chart, &chart->unknown_chords, token);
        parse_chord(chart, text_of("N"), &sign);
    }
    score_add(&chart->score, sign);
    add_hold(chart);
}

void close_bar(Chart *chart, size_t from)
{
    Score *score = &chart->score;
    Ticks slots = 0;
    for (size_t i = from; i < score->count; i++)
        slots += score->signs[i].kind == REST_SIGN;
    for (size_t i = from; i < score->count; i++)
        if (score->signs[i].kind == REST_SIGN && slots > 0)
            score->signs[i].length = BAR / slots;
}

void add_repeats(Chart *chart, Text bar_line)
{
    if (bar_line.bytes[0] == ':')
        score_add(&chart->score, (Sign){.kind = REPEAT_END, .times = 2});
    if (bar_line.bytes[bar_line.length - 1] == ':')
        score_add(&chart->score, (Sign){.kind = REPEAT_START, .times = 2});
}

// What a line's tokens are.
typedef struct {
    size_t chords, marks, words; // the marks are holds and bar lines
    size_t slips;                // the words that start as a chord does
    size_t longest_word;
} TokenCounts;

static TokenCounts count_tokens(const Chart *chart, Text line)
{
    TokenCounts counts = {0};
    Scanner in = scan(line);
    for (Text token; (token = take_token(&in)).length > 0;) {
        if (is_chord_symbol(chart, token)) {
            counts.chords++;
        } else if (is_hold(token) || text_has(token, '|')) {
            counts.marks++;
        } else if (!is_filler(token) && !times_of(token)) {
            counts.words++;
            counts.slips += is_one_of(token.bytes[0], "ABCDEFGH");
            counts.longest_word = MAX(counts.longest_word, token.length);
        }
    }
    return counts;
}

bool is_all_chords(const Chart *chart, Text line)
{
    TokenCounts counts = count_tokens(chart, line);
    return counts.chords > 0 && counts.words == 0;
}

// "Oh", "Am I" and "A day in the rain" are words, and "Am F Hm G" is chords with a slip. Among
// lyrics, so is anything but a run of chords, since "A" and "Am" may be sung.
static bool is_words(const Chart *chart, Text line, bool has_heading)
{
    TokenCounts counts = count_tokens(chart, line);
    size_t others = counts.chords + counts.marks;
    if (chart->has_lyrics)
        return counts.words > 0 || counts.chords == 0 || (others < 2 && !has_heading);
    return (counts.words > others && (counts.longest_word > 2 || others == 0)) ||
           (counts.words > 0 && counts.words >= others && counts.slips == 0);
}

// One string of a guitar tab, as in e|--0--2h3--|.
static bool is_tablature(Text line)
{
    Scanner in = scan(line);
    Text name = {0};
    return take_until(&in, '|', &name) && text_trim(name).length <= strlen("Eb") &&
           is_one_of(peek(&in), "-0123456789x") && text_holds(line, "--");
}

// x4 plays the repeat before it, or else its whole line, four times.
static void repeat_line(Chart *chart, size_t line_start, int times)
{
    Score *score = &chart->score;
    if (times > MAX_PASSES) {
        line_problem(chart->document, "x%d is past the limit of %d times; write less", times,
                     MAX_PASSES);
        return;
    }
    if (score->signs[score->count - 1].kind != REPEAT_END) {
        score->signs[line_start] = (Sign){.kind = REPEAT_START, .times = 1};
        score_add(score, (Sign){.kind = REPEAT_END});
    }
    score->signs[score->count - 1].times = (uint32_t)times;
}

static void read_chords(Chart *chart, Text line)
{
    size_t line_start = chart->score.count, bar_start = line_start;
    score_add(&chart->score, (Sign){.kind = BAR_LINE});
    Scanner in = scan(line);
    for (Text token; (token = take_token(&in)).length > 0;) {
        if (text_has(token, '|')) {
            close_bar(chart, bar_start);
            add_repeats(chart, token);
            bar_start = chart->score.count;
        } else if (times_of(token)) {
            repeat_line(chart, line_start, times_of(token));
        } else if (is_hold(token)) {
            add_hold(chart);
        } else if (is_chord_symbol(chart, token)) {
            add_chord(chart, token);
        } else if (!is_filler(token)) {
            line_problem(
                chart->document,
                "'%.*s' is not a chord; write it as in Am7 or D/F#, or start the line with #",
                SHOWN(token));
        }
    }
    if (text_has(line, '|'))
        close_bar(chart, bar_start);
}

void set_key(Chart *chart, Text name)
{
    if (!parse_key(name, &chart->key))
        line_problem(chart->document, "'%.*s' is not a key; write it as in G, F#m or D dorian",
                     SHOWN(name));
}

void set_title(Chart *chart, Text title)
{
    if (title.length > MAX_NAME_BYTES / 2)
        line_problem(chart->document, "the title is too long; shorten it");
    else if (!chart->title && title.length > 0)
        chart->title = normal_name(title);
}

void read_chart_line(Chart *chart, Text line)
{
    Scanner in = scan(line);
    Text name = {0};
    bool is_named = take_until(&in, ':', &name);
    Text value = text_trim(unread(&in));
    if (is_named && text_is_like(name, "key") &&
        (!chart->has_lyrics || parse_key(value, &(Key){0}))) {
        set_key(chart, value);
        return;
    }
    if (is_named && text_is_like(name, "title")) {
        set_title(chart, value);
        return;
    }
    // The values of these fields could pass for chords, or for slips among them.
    if (is_named &&
        text_is_like_any(name, "artist album bpm by capo composer meter tempo time tuning year"))
        return;
    size_t length = line.length;
    // "Verse 1:" and "[Chorus]" may have chords after them. C:min and |: are not such headings.
    if (is_named && !text_has(name, '|') && (at_end(&in) || is_one_of(peek(&in), " \t")))
        line = unread(&in);
    in = scan(line);
    if (take(&in, '[') && take_until(&in, ']', &name))
        line = unread(&in);
    if (text_trim(line).length == 0)
        return;
    if (is_tablature(line) || is_words(chart, line, line.length < length))
        count_skipped(chart, &chart->words, line);
    else
        read_chords(chart, line);
}

// Drops the rests that stand under a chord.
static void drop_slots(Piece *piece)
{
    size_t kept = 0;
    double covered = 0;
    for (size_t i = 0; i < piece->count; i++) {
        Event event = piece->events[i];
        if (is_chord(&event))
            covered = event.onset + event.duration;
        if (is_chord(&event) || event.onset + event.duration / 2 > covered)
            piece->events[kept++] = event;
    }
    piece->count = kept;
}

void play_chart(Chart *chart, Piece *piece)
{
    if (!chart->document->problem && !plan_route(&chart->score, text_of("")))
        document_problem(chart->document, 0,
                         "the chart is too long when played out; split it into pieces");
    if (!chart->document->problem)
        play_score(&chart->score, piece);
    drop_slots(piece);
    score_free(&chart->score);
}
