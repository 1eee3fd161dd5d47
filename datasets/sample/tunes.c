// A synthetic tune book: tunes.abc, and popularity.tsv for its tunes. Each tune is a random walk
// that leans towards the notes of its mode's usual chords. Some have a second setting, and a few
// state the major key where their notes are mixolydian.
#include "music/notation/spelling.h"
#include "music/theory/key.h"
#include "sample.h"

#include <stdlib.h>

enum { SEED = 7, TUNES = 320, BARS = 8, PARTS = 2, MOST_NOTES = 9, RANGE = 11 };
enum { SECOND_SETTING_EVERY = 16, MISLABELLED_EVERY = 12 };

typedef struct {
    const char *name, *meter;
    size_t notes; // eighths in a bar
} Type;

static const Type types[] = {{"reel", "4/4", 8}, {"reel", "4/4", 8},     {"jig", "6/8", 6},
                             {"jig", "6/8", 6},  {"hornpipe", "4/4", 8}, {"slip jig", "9/8", 9}};

typedef struct {
    Mode mode;
    const char *tonics;
    int chords[4]; // their roots, in steps above the tonic
} Style;

static const Style styles[] = {
    {MAJOR, "DGA", {0, 3, 4, 4}}, {MAJOR, "DGC", {0, 3, 4, 1}},  {MAJOR, "DGA", {0, 3, 4, 5}},
    {MINOR, "EBA", {0, 5, 6, 3}}, {DORIAN, "EAD", {0, 6, 6, 3}}, {MIXOLYDIAN, "DAG", {0, 6, 6, 3}},
};

static const char *const firsts[] = {"Amber",   "Bramble", "Copper", "Drowsy",  "Early",
                                     "Foggy",   "Gilded",  "Hasty",  "Idle",    "Jolly",
                                     "Knotted", "Lonely",  "Mossy",  "Nimble",  "Oaken",
                                     "Patient", "Quiet",   "Rusty",  "Slanted", "Tangled"};
static const char *const seconds[] = {"Anvil",  "Bellows", "Curlew", "Ferry", "Gate",   "Heron",
                                      "Kettle", "Lantern", "Meadow", "Otter", "Pebble", "Quay",
                                      "Rafter", "Spindle", "Teapot", "Weir"};

typedef struct {
    char *title;
    const Type *type;
    Key key;
    Mode stated;
    int steps[PARTS][BARS][MOST_NOTES]; // above the tonic
} Sketch;

static int next_step(Random *random, int previous, int chord, const double *liking)
{
    double weights[RANGE], total = 0;
    for (int step = 0; step < RANGE; step++) {
        int above_root = wrap(step - chord, LETTERS);
        bool in_chord = above_root == 0 || above_root == 2 || above_root == 4;
        double nearness = step == previous ? 0.3 : exp(-0.55 * abs(step - previous));
        total += weights[step] = liking[step % LETTERS] * nearness * (in_chord ? 3 : 1);
    }
    int step = 0;
    for (double left = random_uniform(random) * total; step < RANGE - 1; step++)
        if ((left -= weights[step]) < 0)
            break;
    return step;
}

static void compose(Random *random, const Style *style, Sketch *sketch)
{
    double liking[LETTERS];
    for (int step = 0; step < LETTERS; step++)
        liking[step] = exp(0.35 * random_normal(random));
    // Modal tunes often avoid the sixth, which is all that tells dorian from minor.
    if (style->mode == MINOR || style->mode == DORIAN)
        liking[5] *= random_uniform(random);
    for (int part = 0; part < PARTS; part++) {
        int step = part * LETTERS;
        for (size_t bar = 0; bar < BARS; bar++) {
            int chord = bar % 2 == 0 ? 0 : PICK(random, style->chords);
            for (size_t note = 0; note < sketch->type->notes; note++)
                sketch->steps[part][bar][note] = step = next_step(random, step, chord, liking);
        }
        // The second phrase opens as the first did, and closes on the tonic.
        memcpy(sketch->steps[part][BARS / 2], sketch->steps[part][0], 2 * sizeof **sketch->steps);
        sketch->steps[part][BARS - 1][sketch->type->notes - 1] = 0;
    }
}

static void vary(Random *random, Sketch *sketch)
{
    for (int part = 0; part < PARTS; part++)
        for (size_t bar = 0; bar < BARS; bar++)
            sketch->steps[part][bar][1] = (int)random_below(random, RANGE);
}

static void write_note(FILE *out, const Sketch *sketch, int step)
{
    int line = letter_of(sketch->key.tonic) + step, letter = line % LETTERS;
    int sharps = signature_sharps(sketch->key, letter);
    bool is_stated =
        sharps == signature_sharps(make_key(sketch->key.tonic, sketch->stated), letter);
    const char *accidentals[] = {"_", "=", "^"};
    fprintf(out, "%s%c%s", is_stated ? "" : accidentals[sharps + 1],
            (line < LETTERS ? "CDEFGAB" : "cdefgab")[letter], line >= 2 * LETTERS ? "'" : "");
}

static void write_tune(FILE *out, const Sketch *sketch, size_t number)
{
    const Type *type = sketch->type;
    fprintf(out, "\nX:%zu\nT:%s\nR:%s\nM:%s\nL:1/8\nK:%s %s\n", number, sketch->title, type->name,
            type->meter, note_name(sketch->key.tonic), mode_name(sketch->stated));
    for (int part = 0; part < PARTS; part++) {
        for (size_t bar = 0; bar < BARS; bar++) {
            fputs(bar == 0 ? "|:" : "|", out);
            for (size_t note = 0; note < type->notes; note++)
                write_note(out, sketch, sketch->steps[part][bar][note]);
        }
        fputs(":|\n", out);
    }
}

int main(int argc, char **argv)
{
    FILE *book = start_file(argv[argc - 1], "tunes.abc",
                            "%abc-2.1\n% A synthetic sample: a program made these tunes up.\n");
    FILE *popularity = start_file(argv[argc - 1], "popularity.tsv", "tune\ttunebooks\n");
    Random random = random_stream(SEED, 0);
    size_t number = 0, mixolydian = 0;
    for (size_t i = 0; i < TUNES; i++) {
        const Style *style = &PICK(&random, styles);
        Sketch sketch = {.type = &PICK(&random, types), .stated = style->mode};
        sketch.key = make_key(natural_name(letter_number(style->tonics[random_below(&random, 3)])),
                              style->mode);
        sketch.title =
            format_string("The %s %s", firsts[i / LENGTH(seconds)], seconds[i % LENGTH(seconds)]);
        if (style->mode == MIXOLYDIAN && ++mixolydian % MISLABELLED_EVERY == 0)
            sketch.stated = MAJOR;
        compose(&random, style, &sketch);
        write_tune(book, &sketch, ++number);
        if (random_below(&random, SECOND_SETTING_EVERY) == 0) {
            vary(&random, &sketch);
            write_tune(book, &sketch, ++number);
        }
        fprintf(popularity, "%s\t%d\n", sketch.title, (int)exp(4 + 1.2 * random_normal(&random)));
    }
    finish_file(book);
    finish_file(popularity);
    return 0;
}
