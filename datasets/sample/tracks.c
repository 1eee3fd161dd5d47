// Synthetic tracks: attributes.tsv, audio.tsv and genres.tsv. A track's genre sets its hidden
// traits. Each attribute shows one trait clearly, and each audio feature a noisy mix of all.
#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "tsv/writer.h"

#include <stdlib.h>

enum { SEED = 5, TRACKS = 240, AUDIO_FEATURES = 16, YES_OR_NO_TRAITS = 5 };

static const char *const traits[] = {"Swing",       "Distorted guitar", "Drum machine",
                                     "Fiddle",      "Horn section",     "Tempo",
                                     "Syncopation", "Loudness"};

static const struct {
    const char *name;
    double traits[LENGTH(traits)];
} genres[] = {
    {"Rock", {-1, 1.2, -0.6, -1, -0.6, 0.4, -0.3, 1}},
    {"Jazz", {1.2, -1, -1, -0.8, 1, 0, 1, -0.5}},
    {"Folk", {-0.4, -1, -1.2, 1.1, -1, -0.3, -0.6, -1}},
    {"Dance", {-1, -0.6, 1.3, -1, -0.5, 1, 0.2, 0.8}},
    {"Funk", {-0.2, -0.2, -0.2, -1, 0.8, 0.1, 1.2, 0.4}},
};

static Writer *start_table(const char *folder, const char *name)
{
    char *path = format_string("%s/%s", folder, name);
    Writer *out = writer_open(path);
    write_string(out, "track");
    return out;
}

static void write_audio(Writer *out, Random *random, const double *hidden)
{
    Random mixing = random_stream(SEED, 1); // the same for every track
    for (size_t feature = 0; feature < AUDIO_FEATURES; feature++) {
        double value = 4 * random_normal(random);
        for (size_t trait = 0; trait < LENGTH(traits); trait++)
            value += random_normal(&mixing) * hidden[trait];
        write_rounded(out, value, 3);
    }
    end_row(out);
}

static void write_attributes(Writer *out, const double *hidden)
{
    for (size_t trait = 0; trait < LENGTH(traits); trait++) {
        if (trait < YES_OR_NO_TRAITS)
            write_count(out, hidden[trait] > 0);
        else
            write_rounded(out, 3 + hidden[trait] / 2, 1);
    }
    end_row(out);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        fail_usage("give the folder to write into");
    Writer *attributes = start_table(argv[1], "attributes.tsv");
    Writer *audio = start_table(argv[1], "audio.tsv");
    Writer *labels = start_table(argv[1], "genres.tsv");
    for (size_t trait = 0; trait < LENGTH(traits); trait++)
        write_string(attributes, traits[trait]);
    for (size_t feature = 0; feature < AUDIO_FEATURES; feature++) {
        char *name = format_string("audio%zu", feature + 1);
        write_string(audio, name);
        free(name);
    }
    write_string(labels, "genre");
    end_row(attributes);
    end_row(audio);
    end_row(labels);

    Random random = random_stream(SEED, 0);
    for (size_t track = 0; track < TRACKS; track++) {
        size_t genre = random_below(&random, LENGTH(genres));
        double hidden[LENGTH(traits)];
        for (size_t trait = 0; trait < LENGTH(traits); trait++)
            hidden[trait] = genres[genre].traits[trait] + random_normal(&random);

        char *name = format_string("Track %zu", track + 1);
        write_string(attributes, name);
        write_attributes(attributes, hidden);
        write_string(audio, name);
        write_audio(audio, &random, hidden);
        write_string(labels, name);
        write_string(labels, genres[genre].name);
        end_row(labels);
        free(name);
    }
    writer_close(attributes);
    writer_close(audio);
    writer_close(labels);
    return 0;
}
