// A synthetic songbook: notes.tsv, and writers.tsv for all but a few of its songs. Each writer has
// a place on the circle of fifths and a habit of melody. "Disputed 1" is in the manner of the first
// writer and "Disputed 2" in that of the second; "Stray" is like none.
#include "sample.h"

enum { SEED = 11, SONGS_EACH = 24, BARS = 24, BEATS = 4, PHRASE_BARS = 4, MIDDLE_C = 60 };

typedef struct {
    const char *name;
    double mean, deviation; // of the chords' roots, in fifths above the tonic
    double repeats, falls;  // the chances that a note is repeated, and else that the next is lower
} Manner;

static const Manner writers[] = {
    {"Writer A", -0.4, 1.2, 0.3, 0.5},
    {"Writer B", 1.2, 1.7, 0.1, 0.6},
    {"Writer C", 0.3, 2.4, 0.15, 0.45},
};
static const Manner stranger = {"", -3, 1, 0.5, 0.5};

// By fifths, so that every root lies within the array in every key.
static const char *const roots[] = {"Gb", "Db", "Ab", "Eb", "Bb", "F",  "C", "G",
                                    "D",  "A",  "E",  "B",  "F#", "C#", "G#"};
enum { C = 6, LOWEST_PLACE = -5, HIGHEST_PLACE = 6 };
static const int major_scale[] = {0, 2, 4, 5, 7, 9, 11, 12, 14, 16};

static size_t next_step(Random *random, const Manner *manner, size_t step)
{
    if (random_uniform(random) < manner->repeats)
        return step;
    size_t size = 1 + (random_below(random, 4) == 0);
    bool falls = random_uniform(random) < manner->falls;
    return (falls && step >= size) || step + size >= LENGTH(major_scale) ? step - size
                                                                         : step + size;
}

static void write_song(FILE *out, Random *random, const Manner *manner, const char *title)
{
    int tonic = C - 1 + (int)random_below(random, 4); // an index into roots
    int tonic_pitch = MIDDLE_C + (tonic + 12 - C) * 7 % 12;
    double mean = manner->mean + 0.5 * random_normal(random);
    size_t step = 4;
    for (int beat = 0; beat < BARS * BEATS; beat++) {
        if (beat % BEATS == 0) {
            double fifths = round(mean + manner->deviation * random_normal(random));
            int place = (int)fmin(fmax(fifths, LOWEST_PLACE), HIGHEST_PLACE);
            fprintf(out, "%s\t%d\t%d\t\t%s:%s\t%s\tmajor\n", title, beat, BEATS,
                    roots[tonic + place], place > 1 ? "min" : "maj", roots[tonic]);
        }
        step = next_step(random, manner, step);
        bool is_rest = (beat + 1) % (PHRASE_BARS * BEATS) == 0;
        const char *pitch = is_rest ? "" : format_string("%d", tonic_pitch + major_scale[step]);
        fprintf(out, "%s\t%d\t1\t%s\t\t%s\tmajor\n", title, beat, pitch, roots[tonic]);
    }
}

int main(int argc, char **argv)
{
    FILE *notes = start_file(argv[argc - 1], "notes.tsv",
                             "piece\tonset\tduration\tpitch\tchord\ttonic\tmode\n");
    FILE *credits = start_file(argv[argc - 1], "writers.tsv", "piece\tauthor\n");
    Random random = random_stream(SEED, 0);
    for (size_t number = 0; number < SONGS_EACH * LENGTH(writers); number++) {
        const Manner *writer = &writers[number % LENGTH(writers)];
        char *title = format_string("Song %zu", number + 1);
        write_song(notes, &random, writer, title);
        fprintf(credits, "%s\t%s\n", title, writer->name);
    }
    write_song(notes, &random, &writers[0], "Disputed 1");
    write_song(notes, &random, &writers[1], "Disputed 2");
    write_song(notes, &random, &stranger, "Stray");
    finish_file(notes);
    finish_file(credits);
    return 0;
}
