// Synthetic tracks: attributes.tsv, audio.tsv and genres.tsv. A track's genre sets its hidden
// traits. Each attribute shows one trait clearly, and each audio feature a noisy mix of all.
#include "sample.h"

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

static void write_audio(FILE *out, Random *random, size_t track, const double *hidden)
{
    Random mixing = random_stream(SEED, 1); // the same for every track
    fprintf(out, "\nTrack %zu", track);
    for (size_t feature = 0; feature < AUDIO_FEATURES; feature++) {
        double value = 4 * random_normal(random);
        for (size_t trait = 0; trait < LENGTH(traits); trait++)
            value += random_normal(&mixing) * hidden[trait];
        fprintf(out, "\t%g", rint(1000 * value) / 1000);
    }
}

int main(int argc, char **argv)
{
    FILE *attributes = start_file(argv[argc - 1], "attributes.tsv", "track");
    FILE *audio = start_file(argv[argc - 1], "audio.tsv", "track");
    FILE *labels = start_file(argv[argc - 1], "genres.tsv", "track\tgenre\n");
    for (size_t trait = 0; trait < LENGTH(traits); trait++)
        fprintf(attributes, "\t%s", traits[trait]);
    for (size_t feature = 1; feature <= AUDIO_FEATURES; feature++)
        fprintf(audio, "\taudio%zu", feature);

    Random random = random_stream(SEED, 0);
    for (size_t track = 1; track <= TRACKS; track++) {
        size_t genre = random_below(&random, LENGTH(genres));
        fprintf(labels, "Track %zu\t%s\n", track, genres[genre].name);
        fprintf(attributes, "\nTrack %zu", track);
        double hidden[LENGTH(traits)];
        for (size_t trait = 0; trait < LENGTH(traits); trait++) {
            hidden[trait] = genres[genre].traits[trait] + random_normal(&random);
            double grade = rint(30 + 5 * hidden[trait]) / 10;
            fprintf(attributes, "\t%g", trait < YES_OR_NO_TRAITS ? hidden[trait] > 0 : grade);
        }
        write_audio(audio, &random, track, hidden);
    }
    fputs("\n", attributes);
    fputs("\n", audio);
    finish_file(attributes);
    finish_file(audio);
    finish_file(labels);
    return 0;
}
