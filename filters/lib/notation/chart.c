#include "notation/chart.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "music/route.h"
#include "notation/chord_symbol.h"
#include "notation/spelling.h"

#include <stdlib.h>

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
    Scanner in = scan(token);
    return take_any(&in, "-> - – — → >") && at_end(&in);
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

static bool parse_chord(Chart *chart, Text token, Sign *sign)
{
    if (token.length > 2 && token.bytes[0] == '(' && token.bytes[token.length - 1] == ')')
        token = (Text){token.bytes + 1, token.length - 2};
    *sign = (Sign){.kind = CHORD_SIGN, .key = chart->key};
    sign->label = read_chord_symbol(token, 0, chart->labels, &sign->chord);
    return sign->label;
}

// A chord symbol takes no time of its own, so a rest stands under each.
static void add_slot(Chart *chart)
{
    score_add(&chart->score, (Sign){.kind = REST_SIGN, .key = chart->key, .length = BAR});
}

// The slots from this sign on share one bar.
static void close_bar(Score *score, size_t from)
{
    Ticks slots = 0;
    for (size_t i = from; i < score->count; i++)
        slots += score->signs[i].kind == REST_SIGN;
    for (size_t i = from; i < score->count; i++)
        if (score->signs[i].kind == REST_SIGN && slots > 0)
            score->signs[i].length = BAR / slots;
}

// Whether the line is mostly words that are not chords. A line of chords with a slip in it is not.
static bool is_words(Chart *chart, Text line)
{
    size_t words = 0, chords = 0, longest = 0;
    Scanner in = scan(line);
    Sign sign;
    for (Text token; (token = take_token(&in)).length > 0;) {
        if (parse_chord(chart, token, &sign) || is_hold(token) || text_has(token, '|')) {
            chords++;
        } else if (!is_filler(token) && !times_of(token)) {
            words++;
            longest = token.length > longest ? token.length : longest;
        }
    }
    return words > chords && longest > 2;
}

// One string of a guitar tab, as in e|--0--2h3--|.
static bool is_tablature(Text line)
{
    Scanner in = scan(line);
    Text name = {0};
    return take_until(&in, '|', &name) && text_trim(name).length <= strlen("Eb") &&
           is_one_of(peek(&in), "-0123456789x") && memmem(line.bytes, line.length, "--", 2);
}

// x4 plays the repeat before it, or else its whole line, four times.
static void repeat_line(const Lines *lines, Score *score, size_t line_start, int times)
{
    if (times > MAX_PASSES)
        fail_at(lines->file, lines->number, "x%d is past the limit of %d times; write less", times,
                MAX_PASSES);
    if (score->signs[score->count - 1].kind != REPEAT_END) {
        score->signs[line_start] = (Sign){.kind = REPEAT_START, .times = 1};
        score_add(score, (Sign){.kind = REPEAT_END});
    }
    score->signs[score->count - 1].times = (uint32_t)times;
}

static void read_chords(const Lines *lines, Text line, Chart *chart)
{
    Score *score = &chart->score;
    size_t line_start = score->count, bar_start = score->count;
    score_add(score, (Sign){.kind = BAR_LINE});
    Scanner in = scan(line);
    Sign sign;
    for (Text token; (token = take_token(&in)).length > 0;) {
        if (text_has(token, '|')) {
            close_bar(score, bar_start);
            if (token.bytes[0] == ':')
                score_add(score, (Sign){.kind = REPEAT_END, .times = 2});
            if (token.bytes[token.length - 1] == ':')
                score_add(score, (Sign){.kind = REPEAT_START, .times = 2});
            bar_start = score->count;
        } else if (times_of(token)) {
            repeat_line(lines, score, line_start, times_of(token));
        } else if (is_hold(token)) {
            add_slot(chart);
        } else if (parse_chord(chart, token, &sign)) {
            score_add(score, sign);
            add_slot(chart);
        } else if (!is_filler(token)) {
            fail_at(lines->file, lines->number,
                    "'%.*s' is not a chord; write it as in Am7 or D/F#, or start the line with #",
                    SHOWN(token));
        }
    }
    if (text_has(line, '|'))
        close_bar(score, bar_start);
}

// Chords in brackets among the words, as in ChordPro. Returns whether there were any.
static bool read_bracketed(Text line, Chart *chart)
{
    size_t before = chart->score.count;
    Scanner in = scan(line);
    Sign sign;
    for (Text inside; take_until(&in, '[', &inside) && take_until(&in, ']', &inside);)
        if (parse_chord(chart, text_trim(inside), &sign)) {
            score_add(&chart->score, sign);
            add_slot(chart);
        }
    return chart->score.count > before;
}

static void read_field(const Lines *lines, Text name, Text value, Chart *chart)
{
    if (text_is_like(name, "key")) {
        if (!parse_key(value, &chart->key))
            fail_at(lines->file, lines->number,
                    "'%.*s' is not a key; write it as in G, F#m or D dorian", SHOWN(value));
    } else if (!chart->title) {
        chart->title = normal_name(value);
    }
}

// Fields whose values could pass for chords, or for slips among them.
static bool is_remark(Text name)
{
    static const char *const remarks[] = {"artist", "album", "bpm",  "by",     "capo", "composer",
                                          "meter",  "tempo", "time", "tuning", "year"};
    for (size_t i = 0; i < LENGTH(remarks); i++)
        if (text_is_like(name, remarks[i]))
            return true;
    return false;
}

void read_chart_line(const Lines *lines, Text line, Chart *chart)
{
    bool is_directive =
        line.length > 1 && line.bytes[0] == '{' && line.bytes[line.length - 1] == '}';
    if (is_directive)
        line = (Text){line.bytes + 1, line.length - 2};
    Scanner in = scan(line);
    Text name = {0};
    bool is_named = take_until(&in, ':', &name);
    if (is_named && (text_is_like(name, "key") || text_is_like(name, "title"))) {
        read_field(lines, name, text_trim(unread(&in)), chart);
        return;
    }
    if (is_directive || (is_named && is_remark(name)) || read_bracketed(line, chart))
        return;
    // "Verse 1:" and "[Chorus]" may have chords after them. C:min and |: are not such headings.
    if (is_named && !text_has(name, '|') && (at_end(&in) || is_one_of(peek(&in), " \t")))
        line = unread(&in);
    in = scan(line);
    if (take(&in, '[') && take_until(&in, ']', &name))
        line = unread(&in);
    if (!is_tablature(line) && !is_words(chart, line))
        read_chords(lines, line, chart);
    else if (chart->word_lines++ == 0)
        chart->first_word_line = lines->number;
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

void play_chart(const char *file, Chart *chart, Piece *piece)
{
    if (!plan_route(&chart->score, text_of("")))
        fail_at(file, 0, "the chart is too long when played out; split it into pieces");
    play_score(&chart->score, piece);
    drop_slots(piece);
    score_free(&chart->score);
}
