// A synthetic songbook: notes.tsv, and writers.tsv for all but a few of its songs. Each writer has
// a place on the circle of fifths and a habit of melody. "Disputed 1" is in the manner of the first
// writer and "Disputed 2" in that of the second; "Stray" is like none.
#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "tsv/writer.h"

#include <math.h>
#include <stdlib.h>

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

typedef struct {
    Writer *out;
    const char *title;
    int tonic; // an index into roots
} Song;

// A pitch of 0 is none.
static void write_event(const Song *song, size_t onset, size_t duration, int pitch,
                        const char *chord)
{
    write_string(song->out, song->title);
    write_count(song->out, onset);
    write_count(song->out, duration);
    if (pitch)
        write_count(song->out, (uint64_t)pitch);
    else
        write_string(song->out, "");
    write_string(song->out, chord);
    write_string(song->out, roots[song->tonic]);
    write_string(song->out, "major");
    end_row(song->out);
}

static void write_chord(const Song *song, size_t onset, double fifths)
{
    int place = (int)fmin(fmax(round(fifths), LOWEST_PLACE), HIGHEST_PLACE);
    char *chord = format_string("%s:%s", roots[song->tonic + place], place > 1 ? "min" : "maj");
    write_event(song, onset, BEATS, 0, chord);
    free(chord);
}

static size_t next_step(Random *random, const Manner *manner, size_t step)
{
    if (random_uniform(random) < manner->repeats)
        return step;
    size_t size = 1 + (random_below(random, 4) == 0);
    bool falls = random_uniform(random) < manner->falls;
    return (falls && step >= size) || step + size >= LENGTH(major_scale) ? step - size
                                                                         : step + size;
}

static void write_song(Writer *out, Random *random, const Manner *manner, const char *title)
{
    Song song = {out, title, C - 1 + (int)random_below(random, 4)};
    int tonic_pitch = MIDDLE_C + (song.tonic + 12 - C) * 7 % 12;
    double mean = manner->mean + 0.5 * random_normal(random);
    size_t step = 4;
    for (size_t beat = 0; beat < (size_t)BARS * BEATS; beat++) {
        if (beat % BEATS == 0)
            write_chord(&song, beat, mean + manner->deviation * random_normal(random));
        step = next_step(random, manner, step);
        bool is_rest = (beat + 1) % ((size_t)PHRASE_BARS * BEATS) == 0;
        write_event(&song, beat, 1, is_rest ? 0 : tonic_pitch + major_scale[step], "");
    }
}

int main(int argc, char **argv)
{
    if (argc != 2)
        fail_usage("give the folder to write into");
    Writer *notes = writer_open(format_string("%s/notes.tsv", argv[1]));
    Writer *credits = writer_open(format_string("%s/writers.tsv", argv[1]));
    write_header(notes, "piece onset duration pitch chord tonic mode");
    write_header(credits, "piece author");

    Random random = random_stream(SEED, 0);
    for (size_t number = 0; number < SONGS_EACH * LENGTH(writers); number++) {
        const Manner *writer = &writers[number % LENGTH(writers)];
        char *title = format_string("Song %zu", number + 1);
        write_song(notes, &random, writer, title);
        write_string(credits, title);
        write_string(credits, writer->name);
        end_row(credits);
        free(title);
    }
    write_song(notes, &random, &writers[0], "Disputed 1");
    write_song(notes, &random, &writers[1], "Disputed 2");
    write_song(notes, &random, &stranger, "Stray");
    writer_close(notes);
    writer_close(credits);
    return 0;
}
