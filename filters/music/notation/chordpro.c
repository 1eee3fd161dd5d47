#include "music/notation/chordpro.h"

#include "base/memory.h"
#include "music/notation/scanner.h"

#include <stdlib.h>

// A grid has bars of cells, `|: C . G~F . | % . . . :|`, with margins on either side.
typedef struct {
    Passage bars[2]; // the last but one, and the last
    bool owes_bar;   // %% has filled the next bar, which is written empty
} Grid;

typedef enum { LYRICS, GRID, NO_CHORDS } Section;

typedef struct {
    Chart *chart;
    Section section;
    Grid grid;
    Place chorus; // the last; while it is open, its text runs to the end of the file
    bool in_chorus;
    size_t may_recall; // bytes of chorus, which bounds what a short file can ask for
    bool is_recalling;
    Buffer shifts; // a stack of the semitones in force before each {transpose}
} Song;

typedef struct {
    Text name, value;
    bool is_conditional; // meant for one instrument or user, as in {key-alto: G}
} Directive;

// Ends the bar that starts at this sign.
static void keep_bar(Chart *chart, Grid *grid, size_t from)
{
    close_bar(chart, from);
    grid->bars[0] = grid->bars[1];
    grid->bars[1] = (Passage){from, chart->score.count};
}

static void repeat_bar(Chart *chart, Grid *grid, Passage bar)
{
    size_t from = chart->score.count;
    for (size_t i = bar.from; i < bar.to; i++)
        score_add(&chart->score, chart->score.signs[i]);
    keep_bar(chart, grid, from);
}

static void read_bar(Chart *chart, Grid *grid, Text cells)
{
    Scanner in = scan(cells);
    Text cell = take_word(&in);
    if (cell.length == 0 && !grid->owes_bar)
        return;
    if (grid->owes_bar) {
        grid->owes_bar = false;
    } else if (text_is(cell, "%")) {
        repeat_bar(chart, grid, grid->bars[1]);
    } else if (text_is(cell, "%%")) {
        repeat_bar(chart, grid, grid->bars[0]);
        repeat_bar(chart, grid, grid->bars[0]);
        grid->owes_bar = true;
    } else {
        size_t from = chart->score.count;
        for (; cell.length > 0; cell = take_word(&in)) {
            for (Text part; text_split(&cell, '~', &part);) {
                if (part.length == 0 || text_is(part, ".") || text_is(part, "/"))
                    add_hold(chart);
                else
                    add_chord(chart, part);
            }
        }
        keep_bar(chart, grid, from);
    }
}

// Such as ||, |., :|: or :|2.
static void read_bar_line(Chart *chart, Text token)
{
    add_repeats(chart, token);
    if (text_is(token, "||") || text_is(token, "|."))
        score_add(&chart->score, (Sign){.kind = DOUBLE_BAR});
    Scanner in = scan(token);
    while (take_any(&in, "| :"))
        continue;
    int pass = take_number(&in, 0);
    if (pass > 0 && pass <= MAX_PASSES)
        score_add(&chart->score, (Sign){.kind = ENDING, .passes = UINT32_C(1) << (pass - 1)});
}

static void read_grid_line(Chart *chart, Grid *grid, Text line)
{
    const char *cells = NULL;
    Scanner in = scan(line);
    for (Text token; (token = take_word(&in)).length > 0;) {
        if (!text_has(token, '|'))
            continue;
        if (!cells && is_one_of(token.bytes[token.length - 1], "sS")) // a line of strums
            return;
        if (cells)
            read_bar(chart, grid, text_between(cells, token.bytes));
        read_bar_line(chart, token);
        cells = in.at;
    }
}

static bool is_in_name(char c)
{
    return is_letter(c) || is_digit(c) || c == '_';
}

// A colon, blanks or both part a name from its value.
static Directive split_directive(Text inside)
{
    Scanner in = scan(text_trim(inside));
    Directive directive = {.name = take_while(&in, is_in_name)};
    if (take(&in, '-'))
        for (; !at_end(&in) && !is_one_of(*in.at, ": \t"); in.at++)
            directive.is_conditional = true;
    skip_blanks(&in);
    take(&in, ':');
    directive.value = text_trim(unread(&in));
    return directive;
}

static bool parse_directive(Text line, Directive *directive)
{
    if (line.length < 2 || line.bytes[0] != '{' || line.bytes[line.length - 1] != '}')
        return false;
    *directive = split_directive((Text){line.bytes + 1, line.length - 2});
    if (text_is_like(directive->name, "meta") && !directive->is_conditional)
        *directive = split_directive(directive->value);
    return true;
}

static bool starts_with(Directive directive, const char *prefix)
{
    directive.name.length = MIN(directive.name.length, strlen(prefix));
    return text_is_like(directive.name, prefix);
}

static bool ends_song(Text line)
{
    Directive directive;
    return parse_directive(line, &directive) && text_is_like_any(directive.name, "new_song ns");
}

static bool take_brackets(Scanner *in, Text *inside)
{
    return take_until(in, '[', inside) && take_until(in, ']', inside);
}

// [Chorus], [Pre-Chorus 2] and [softly] are words. [Hm7] and [Cmja] are meant for chords.
static bool is_remark(Text inside)
{
    Scanner in = scan(inside);
    Text word = take_while(&in, is_letter);
    bool may_be_chord = word.length > 0 && is_one_of(word.bytes[0], "ABCDEFGH");
    return word.length >= strlen(may_be_chord ? "Coda" : "Tag") && !is_digit(peek(&in));
}

static bool has_bracketed_chord(const Chart *chart, Text line)
{
    Scanner in = scan(line);
    for (Text inside; take_brackets(&in, &inside);)
        if (is_all_chords(chart, inside))
            return true;
    return false;
}

// "[Intro] G D" has a heading, and "[Hm]la" an unknown chord.
static bool has_heading(const Chart *chart, Text line)
{
    Scanner in = scan(line);
    Text inside = {0};
    return take(&in, '[') && take_until(&in, ']', &inside) && is_remark(inside) &&
           !is_all_chords(chart, inside) && (at_end(&in) || is_all_chords(chart, unread(&in)));
}

static void read_brackets(Chart *chart, Text line)
{
    Scanner in = scan(line);
    for (Text inside; take_brackets(&in, &inside);) {
        inside = text_trim(inside);
        if (text_starts_with(inside, "*")) // an annotation
            continue;
        if (is_remark(inside) && !is_all_chords(chart, inside)) {
            count_skipped(chart, &chart->unknown_chords, inside);
            continue;
        }
        // Marks such as [|] and [/] have neither letters nor digits.
        Scanner words = scan(inside);
        for (Text word; (word = take_word(&words)).length > 0;)
            if (is_in_name(word.bytes[0]) || is_chord_symbol(chart, word))
                add_chord(chart, word);
    }
}

// Transpositions add up. One without a value undoes the last.
static void transpose(Song *song, Text value)
{
    Fifths *shift = &song->chart->shift;
    Buffer *stack = &song->shifts;
    if (value.length == 0) {
        *shift = stack->length ? plainest_name(stack->bytes[--stack->length]) : 0;
        return;
    }
    buffer_add(stack, (Text){&(char){(char)pitch_class(*shift)}, 1});
    Scanner in = scan(value);
    *shift = plainest_name(pitch_class(*shift) + take_signed(&in));
}

static Section section_of(Directive start)
{
    if (start.is_conditional ||
        text_is_like_any(start.name, "start_of_tab sot start_of_abc start_of_ly "
                                     "start_of_svg start_of_textblock start_of_strum"))
        return NO_CHORDS;
    return text_is_like_any(start.name, "start_of_grid sog") ? GRID : LYRICS;
}

// Returns whether it asks for the chorus.
static bool obey(Song *song, Directive directive, Text line)
{
    Chart *chart = song->chart;
    if (starts_with(directive, "end_of_") ||
        text_is_like_any(directive.name, "eoc eov eob eot eog")) {
        song->section = LYRICS;
        if (song->in_chorus && text_is_like_any(directive.name, "end_of_chorus eoc")) {
            song->chorus.rest = text_between(song->chorus.rest.bytes, line.bytes);
            song->in_chorus = false;
        }
    } else if (song->section == NO_CHORDS) {
        return false;
    } else if (starts_with(directive, "start_of_") ||
               text_is_like_any(directive.name, "soc sov sob sot sog")) {
        song->section = section_of(directive);
        song->grid = (Grid){0};
        if (song->section == LYRICS && !song->is_recalling &&
            text_is_like_any(directive.name, "start_of_chorus soc")) {
            song->chorus = chart->document->place;
            song->in_chorus = true;
        }
    } else if (!directive.is_conditional) {
        if (text_is_like_any(directive.name, "title t"))
            set_title(chart, directive.value);
        else if (text_is_like_any(directive.name, "key") && directive.value.length > 0)
            set_key(chart, directive.value);
        else if (text_is_like_any(directive.name, "transpose"))
            transpose(song, directive.value);
        return text_is_like_any(directive.name, "chorus");
    }
    return false;
}

// Returns whether it asks for the chorus.
static bool read_line(Song *song, Text line)
{
    Chart *chart = song->chart;
    Directive directive;
    if (parse_directive(line, &directive))
        return obey(song, directive, line);
    if (song->section == GRID)
        read_grid_line(chart, &song->grid, line);
    else if (song->section == LYRICS && chart->has_lyrics && text_has(line, '[') &&
             !has_heading(chart, line))
        read_brackets(chart, line);
    else if (song->section == LYRICS)
        read_chart_line(chart, line);
    return false;
}

// The chorus is read again, since it follows a transposition that has come since.
static void recall_chorus(Song *song)
{
    Document *document = song->chart->document;
    if (song->chorus.rest.length > song->may_recall) {
        line_problem(document, "the chorus is played too often; write less");
        return;
    }
    song->may_recall -= song->chorus.rest.length;
    song->is_recalling = true;
    Skipped words = song->chart->words, unknown_chords = song->chart->unknown_chords;
    Place place = song->chorus;
    for (Text line; next_content(&place, &line);)
        read_line(song, line);
    song->chart->words = words;
    song->chart->unknown_chords = unknown_chords;
    song->is_recalling = false;
}

// One chord in brackets, anywhere in a song, makes its other lines lyrics. Returns its length.
static size_t look_ahead(Chart *chart)
{
    Place place = chart->document->place;
    Directive directive;
    for (Text line; next_content(&place, &line) && !ends_song(line);)
        chart->has_lyrics = chart->has_lyrics ||
                            (parse_directive(line, &directive) ? section_of(directive) == GRID
                                                               : has_bracketed_chord(chart, line));
    return chart->document->place.rest.length - place.rest.length;
}

bool read_song(Chart *chart)
{
    Song song = {chart, .may_recall = MAX_GROWTH * look_ahead(chart)};
    bool has_more = false;
    for (Text line; next_content(&chart->document->place, &line) && !(has_more = ends_song(line));)
        if (!chart->document->problem && read_line(&song, line) && !song.in_chorus)
            recall_chorus(&song);
    free(song.shifts.bytes);
    return has_more;
}
