#include "music/notation/lab.h"

#include "music/notation/chord_symbol.h"
#include "music/notation/harte.h"
#include "music/notation/spelling.h"
#include "tsv/numbers.h"

#include <math.h>
#include <stdlib.h>

static const double MAX_SECONDS = 1e6;
// Annotators place times by ear, so a span may end just before it starts.
static const double SLACK_SECONDS = 0.1;

static bool take_time(Scanner *in, char separator, double *seconds)
{
    Text cell = {0};
    if (separator == ' ')
        cell = take_word(in);
    else if (!take_until(in, separator, &cell))
        return false;
    return parse_number(text_trim(cell), text_has(cell, ',') ? ',' : '.', seconds);
}

// Returns the label, or NULL bytes if the line does not start with two times. Blanks separate the
// columns or, as spreadsheets save them, semicolons or commas.
static Text take_span(Text line, double *start, double *end)
{
    for (const char *separator = " ;,"; *separator; separator++) {
        Scanner in = scan(line);
        if (take_time(&in, *separator, start) && take_time(&in, *separator, end))
            return text_trim(unread(&in));
    }
    return (Text){0};
}

// Column names, which some put first.
static bool is_lab_header(Text line)
{
    Scanner in = scan(line);
    return take_any(&in, "start Start onset Onset") && is_one_of(peek(&in), " \t,;_");
}

bool is_lab(Place place)
{
    double start = 0, end = 0;
    for (Text line; next_content(&place, &line);)
        if (!is_lab_header(line))
            return take_span(line, &start, &end).bytes;
    return false;
}

// The next line as a rest, and its label. False at the end, or at a problem.
static bool next_span(Document *document, Event *span, Text *label)
{
    Text line = {0};
    do
        if (document->problem || !next_content(&document->place, &line))
            return false;
    while (is_lab_header(line));

    double start = 0, end = 0;
    *label = take_span(line, &start, &end);
    if (label->length == 0)
        line_problem(document,
                     "cannot read '%.*s'; a line of a .lab file is a start, an end and a label",
                     SHOWN(line));
    if (start < -SLACK_SECONDS || end < start - SLACK_SECONDS || end > MAX_SECONDS)
        line_problem(document,
                     "%g to %g is not a span of time; give a start and a later end, in seconds",
                     start, end);
    // Rounding keeps 0.3 - 0.1 from being written as 0.19999999999999998.
    double duration = end > start ? round((end - start) * 1e9) / 1e9 : 0;
    *span = (Event){.onset = start, .duration = duration, .pitch = NO_PITCH};
    return !document->problem;
}

void read_lab(Document *document, Names *labels, Piece *piece, const char *key_option)
{
    Event event;
    for (Text label; next_span(document, &event, &label);) {
        event.label = parse_harte(label, &event.chord)
                          ? names_get(labels, names_add(labels, label)).bytes
                          : read_chord_symbol(label, 0, labels, &event.chord);
        if (event.label)
            piece_add(piece, event);
        else if (text_starts_with(label, "Key") || text_is_like(label, "silence"))
            line_problem(document, "this is a key file; name its folder with %s", key_option);
        else
            line_problem(document,
                         "'%.*s' is not a chord; write it as in C, A:min7 or G:7/3, or N for none",
                         SHOWN(label));
    }
    piece_sort(piece);
}

// The spans that have a key, as rests in that key.
static Piece read_key_spans(Document *keys)
{
    Piece spans = {0};
    Event span;
    for (Text label; next_span(keys, &span, &label);) {
        if (text_is_like(label, "silence") || text_is(label, "N"))
            continue;
        Scanner in = scan(label);
        take_any(&in, "Key, Key; Key key");
        if (!parse_key(unread(&in), &span.key))
            line_problem(keys, "'%.*s' is not a key; write it as in 'Key E' or 'Key A:minor'",
                         SHOWN(label));
        piece_add(&spans, span);
    }
    spans.count = keys->problem ? 0 : spans.count;
    piece_sort(&spans);
    return spans;
}

// Whether a time lies nearer the span after this one, or in it.
static bool has_passed(const Event *span, double time)
{
    return time >= (fmin(span->onset + span->duration, span[1].onset) + span[1].onset) / 2;
}

bool apply_key_file(Document *keys, Piece *piece)
{
    Piece spans = read_key_spans(keys);
    for (size_t i = 0, span = 0; i < piece->count && spans.count > 0; i++) {
        Event *event = &piece->events[i];
        while (span + 1 < spans.count &&
               has_passed(&spans.events[span], event->onset + event->duration / 2))
            span++;
        event->key = spans.events[span].key;
    }
    free(spans.events);
    return spans.count > 0;
}
