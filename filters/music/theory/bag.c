#include "music/theory/bag.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static const char *const degree_names[OCTAVE] = {"1",  "b2", "2",  "b3", "3",  "4",
                                                 "#4", "5",  "b6", "6",  "b7", "7"};

// By root; major, minor and diminished.
static const char *const triad_names[OCTAVE * 3] = {
    "I",   "i",   "io",   "bII", "bii", "biio", "II",   "ii",   "iio",   "bIII", "biii", "biiio",
    "III", "iii", "iiio", "IV",  "iv",  "ivo",  "#IV",  "#iv",  "#ivo",  "V",    "v",    "vo",
    "bVI", "bvi", "bvio", "VI",  "vi",  "vio",  "bVII", "bvii", "bviio", "VII",  "vii",  "viio"};

static const char *const place_names[OCTAVE] = {"-5", "-4", "-3", "-2", "-1", "0",
                                                "1",  "2",  "3",  "4",  "5",  "6"};

enum { OTHER_MAJOR = LETTERS, OTHER_MINOR, CHORD_CLASSES };
static const char *const class_names[CHORD_CLASSES] = {
    "I", "ii", "iii", "IV", "V", "vi", "viio", "other major", "other minor"};

enum { UP, DOWN, SAME, DIRECTIONS };
static const char *const direction_names[DIRECTIONS] = {"up", "down", "same"};

// The songwriter's families, and the columns of the note pairs.
enum { NOTES, CHORDS, NOTE_PAIRS, CHORD_CHANGES, CONTOURS };
enum { STARTS = OCTAVE * OCTAVE, ENDS = STARTS + OCTAVE, LEAPS = ENDS + OCTAVE };
enum { CONTOUR_STEPS = 3, CONTOUR_SHAPES = DIRECTIONS * DIRECTIONS * DIRECTIONS };

// The columns fall into families, such as single notes and pairs of notes.
enum { MAX_FAMILIES = 5 };

typedef struct {
    Names *names;
    size_t families;
    size_t start[MAX_FAMILIES + 1]; // family f has columns start[f] up to start[f + 1] - 1
} Columns;

typedef struct {
    const char *const *names;
    size_t size;
} Alphabet;

#define ALPHABET(names) ((Alphabet){names, LENGTH(names)})

static Alphabet alphabet_of(Features features)
{
    return features == PITCH_FEATURES   ? ALPHABET(degree_names)
           : features == CHORD_FEATURES ? ALPHABET(triad_names)
                                        : ALPHABET(place_names);
}

// Names every run of `length` symbols, in the order of numbers whose digits they are.
static void name_runs(Names *names, const char *before, Alphabet alphabet, size_t length,
                      const char *between, const char *after)
{
    for (size_t symbol = 0; symbol < alphabet.size; symbol++) {
        char *name =
            format_string("%s%s%s", before, alphabet.names[symbol], length > 1 ? between : after);
        if (length > 1)
            name_runs(names, name, alphabet, length - 1, between, after);
        else
            names_add(names, text_of(name));
        free(name);
    }
}

// Ends a family with these runs.
static void name_family(Columns *columns, const char *before, Alphabet alphabet, size_t length,
                        const char *between)
{
    name_runs(columns->names, before, alphabet, length, between, "");
    columns->start[++columns->families] = names_count(columns->names);
}

static void name_songwriter_columns(Columns *columns)
{
    name_family(columns, "note ", ALPHABET(degree_names), 1, "");
    name_family(columns, "", ALPHABET(class_names), 1, "");
    name_runs(columns->names, "", ALPHABET(degree_names), 2, ">", "");
    name_runs(columns->names, "start>", ALPHABET(degree_names), 1, "", "");
    name_runs(columns->names, "", ALPHABET(degree_names), 1, "", ">end");
    name_family(columns, "leap ", (Alphabet){direction_names, SAME}, 1, "");
    name_family(columns, "", ALPHABET(class_names), 2, ">");
    name_family(columns, "", ALPHABET(direction_names), CONTOUR_STEPS, "-");
}

static Columns feature_columns(Counting counting)
{
    Columns columns = {.names = names_new()};
    if (counting.features == SONGWRITER_FEATURES) {
        name_songwriter_columns(&columns);
        return columns;
    }
    // Models and figures take columns named AXIS=NUMBER as places on one axis.
    const char *axis = counting.features == FIFTHS_FEATURES ? "fifths=" : "";
    for (size_t length = 1; length <= counting.ngram; length++)
        name_family(&columns, axis, alphabet_of(counting.features), length, ">");
    return columns;
}

// One row's counts in the making. A run of events weighs as much as its last one.
typedef struct {
    const Columns *columns;
    double *row;
    bool by_duration;
} Tally;

static void add(Tally tally, size_t family, size_t column, const Event *event)
{
    tally.row[tally.columns->start[family] + column] += tally.by_duration ? event->duration : 1;
}

static size_t degree_of(const Event *note, Key key)
{
    return (size_t)above_tonic(key, note->pitch);
}

static size_t triad_symbol(const Event *event)
{
    Triad triad = triad_in_key(event->chord, event->key);
    size_t root = (size_t)above_tonic(event->key, pitch_class(event->chord.root));
    return root * 3 + (triad == MINOR_TRIAD ? 1 : triad == DIMINISHED_TRIAD ? 2 : 0);
}

static size_t place_symbol(const Event *event)
{
    return (size_t)wrap(event->chord.root - event->key.tonic + 5, OCTAVE);
}

static size_t chord_class(const Event *event)
{
    Key key = relative_major(event->key);
    Triad triad = triad_in_key(event->chord, key);
    if (triad == diatonic_triad(key, event->chord.root))
        return (size_t)letter_of(plainest_name(pitch_class(event->chord.root - key.tonic)));
    return triad == MINOR_TRIAD || triad == DIMINISHED_TRIAD ? OTHER_MINOR : OTHER_MAJOR;
}

// C to C7 is no change, since sevenths are reduced.
static bool is_change(const Event *from, const Event *to)
{
    return pitch_class(from->chord.root) != pitch_class(to->chord.root) ||
           triad_in_key(from->chord, from->key) != triad_in_key(to->chord, to->key);
}

// The melody takes the highest of the notes that start together. Returns its next note or rest,
// or NULL at the end.
static const Event *next_in_melody(const Piece *piece, size_t *position)
{
    const Event *top = NULL;
    for (; *position < piece->count; ++*position) {
        const Event *event = &piece->events[*position];
        if (top && event->onset != top->onset)
            break;
        if ((is_note(event) || !is_chord(event)) && (!top || event->pitch > top->pitch))
            top = event;
    }
    return top;
}

// The columns of the runs of 1, 2 and 3 symbols that end a sequence.
typedef struct {
    size_t columns[MAX_NGRAM], count;
} Run;

static void extend_run(Tally tally, Run *run, size_t symbol, const Event *event)
{
    run->count++;
    for (size_t family = MIN(run->count, tally.columns->families) - 1; family > 0; family--) {
        run->columns[family] = run->columns[family - 1] * tally.columns->start[1] + symbol;
        add(tally, family, run->columns[family], event);
    }
    run->columns[0] = symbol;
}

static void count_pitches(Tally tally, const Piece *piece)
{
    for (const Event *event = piece->events; event < piece->events + piece->count; event++)
        if (is_note(event))
            add(tally, 0, degree_of(event, event->key), event);
    if (tally.columns->families == 1)
        return;
    Run run = {0};
    size_t position = 0;
    for (const Event *event; (event = next_in_melody(piece, &position));)
        if (is_note(event))
            extend_run(tally, &run, degree_of(event, event->key), event);
}

static void count_chords(Tally tally, const Piece *piece, size_t symbol_of(const Event *))
{
    Run run = {0};
    const Event *previous = NULL;
    for (const Event *event = piece->events; event < piece->events + piece->count; event++) {
        if (!is_chord(event))
            continue;
        add(tally, 0, symbol_of(event), event);
        if (!previous || is_change(previous, event))
            extend_run(tally, &run, symbol_of(event), event);
        previous = event;
    }
}

static size_t major_degree(const Event *note)
{
    return degree_of(note, relative_major(note->key));
}

static void count_phrases(Tally tally, const Piece *piece)
{
    const Event *previous = NULL, *event = NULL;
    size_t position = 0, steps = 0, contour = 0;
    do {
        event = next_in_melody(piece, &position);
        const Event *note = event && is_note(event) ? event : NULL;
        if (previous && note) {
            int interval = note->pitch - previous->pitch;
            size_t direction = interval > 0 ? UP : interval < 0 ? DOWN : SAME;
            size_t pair = major_degree(previous) * OCTAVE + major_degree(note);
            add(tally, NOTE_PAIRS, abs(interval) > OCTAVE ? LEAPS + direction : pair, note);
            contour = (contour * DIRECTIONS + direction) % CONTOUR_SHAPES;
            if (++steps >= CONTOUR_STEPS)
                add(tally, CONTOURS, contour, note);
        } else if (previous) {
            add(tally, NOTE_PAIRS, ENDS + major_degree(previous), previous);
        } else if (note) {
            add(tally, NOTE_PAIRS, STARTS + major_degree(note), note);
            steps = 0;
        }
        previous = note;
    } while (event);
}

static void count_songwriter(Tally tally, const Piece *piece)
{
    const Event *previous = NULL;
    for (const Event *event = piece->events; event < piece->events + piece->count; event++) {
        if (is_note(event))
            add(tally, NOTES, major_degree(event), event);
        if (!is_chord(event))
            continue;
        add(tally, CHORDS, chord_class(event), event);
        if (previous && is_change(previous, event))
            add(tally, CHORD_CHANGES, chord_class(previous) * CHORD_CLASSES + chord_class(event),
                event);
        previous = event;
    }
    count_phrases(tally, piece);
}

static bool has_features(const Piece *piece, Features features)
{
    bool takes_notes = features == PITCH_FEATURES || features == SONGWRITER_FEATURES;
    bool takes_chords = features != PITCH_FEATURES;
    for (size_t i = 0; i < piece->count; i++)
        if ((takes_notes && is_note(&piece->events[i])) ||
            (takes_chords && is_chord(&piece->events[i])))
            return true;
    return false;
}

static void rescale(double *counts, size_t size, Scale scale)
{
    double total = 0;
    for (size_t i = 0; i < size; i++)
        total += counts[i];
    if (scale == AS_COUNTS || total == 0)
        return;
    for (size_t i = 0; i < size; i++)
        counts[i] = scale == AS_PRESENCE ? counts[i] > 0
                    : scale == AS_SHARES ? counts[i] / total
                                         : sqrt(counts[i] / total);
}

Matrix bag_of_features(const Repertoire *repertoire, Counting counting, Scale scale)
{
    Names *names = names_new();
    size_t *piece_of_row = allocate(repertoire->count, sizeof *piece_of_row);
    for (size_t i = 0; i < repertoire->count; i++)
        if (has_features(&repertoire->pieces[i], counting.features))
            piece_of_row[names_add(names, names_get(repertoire->names, i))] = i;

    Columns columns = feature_columns(counting);
    Matrix bag = matrix_named(names, columns.names);
    bag.id_header = "piece";
#pragma omp parallel for schedule(dynamic, 256) if (bag.rows > 4096)
    for (size_t i = 0; i < bag.rows; i++) {
        double *row = matrix_row(&bag, i);
        Tally tally = {&columns, row, counting.by_duration};
        const Piece *piece = &repertoire->pieces[piece_of_row[i]];
        if (counting.features == PITCH_FEATURES)
            count_pitches(tally, piece);
        else if (counting.features == SONGWRITER_FEATURES)
            count_songwriter(tally, piece);
        else
            count_chords(tally, piece,
                         counting.features == CHORD_FEATURES ? triad_symbol : place_symbol);
        for (size_t family = 0; family < columns.families; family++)
            rescale(row + columns.start[family], columns.start[family + 1] - columns.start[family],
                    scale);
    }
    free(piece_of_row);
    return bag;
}
