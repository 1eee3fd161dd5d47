// drums PATTERN TEMPO SECONDS SEED >FILE.wav
// Synthesises a drum pattern as 16-bit mono sound at 22,050 Hz. The seed sets the kit's tuning and
// balance, where in the bar it starts, and each stroke's small errors of time and force.
#include "base/memory.h"
#include "base/messages.h"
#include "base/random.h"
#include "tsv/numbers.h"
#include "tsv/writer.h"

#include <math.h>
#include <stdlib.h>

enum { RATE = 22050, STEPS_PER_BEAT = 6, DRUMS = 3 };

// A line for each of bass drum, snare and hi-hat, with a character for each step.
typedef struct {
    const char *name, *strokes[DRUMS];
} Pattern;

// Straight has two beats to the bar, each in halves. Each of the others differs in one respect.
static const Pattern patterns[] = {
    {"straight", {"x...........", "......x.....", "x..x..x..x.."}},
    {"swing", {"x...........", "......x.....", "x...x.x...x."}},
    {"triplets", {"x...........", "......x.....", "x.x.x.x.x.x."}},
    {"waltz", {"x.................", "......x.....x.....", "x..x..x..x..x..x.."}},
};

typedef struct {
    double hertz, tone, noise, decay_seconds;
    double brightness; // how much of the last noise sample is taken from the next
} Drum;

static const Drum kit[DRUMS] = {
    {60, 0.35, 0.002, 0.06, 0}, {330, 0.12, 0.08, 0.04, -0.6}, {0, 0, 0.04, 0.02, 1}};

static double vary(Random *random, double value, double share)
{
    return value * (1 + share * (2 * random_uniform(random) - 1));
}

static void strike(const Drum *drum, double time, double *samples, size_t count, Random *random)
{
    double force = vary(random, 1, 0.2), last_noise = 0;
    size_t start = (size_t)(time * RATE);
    for (size_t i = 0; i < RATE / 2 && start + i < count; i++) {
        double age = (double)i / RATE, noise = 2 * random_uniform(random) - 1;
        double wave = drum->tone * sin(2 * M_PI * drum->hertz * age) +
                      drum->noise * (noise - drum->brightness * last_noise);
        samples[start + i] += force * exp(-age / drum->decay_seconds) * wave;
        last_noise = noise;
    }
}

static void play(const Pattern *pattern, double tempo, double *samples, size_t count, Random random)
{
    double step_seconds = 60 / tempo / STEPS_PER_BEAT;
    size_t bar = strlen(pattern->strokes[0]), first = random_below(&random, bar);
    for (size_t d = 0; d < DRUMS; d++) {
        Drum drum = {vary(&random, kit[d].hertz, 0.25), vary(&random, kit[d].tone, 0.4),
                     vary(&random, kit[d].noise, 0.4), vary(&random, kit[d].decay_seconds, 0.4),
                     kit[d].brightness};
        for (size_t step = 1; (double)step * step_seconds * RATE < (double)count; step++)
            if (pattern->strokes[d][(first + step) % bar] == 'x')
                strike(&drum, (double)step * step_seconds + 0.01 * random_uniform(&random), samples,
                       count, &random);
    }
    for (size_t i = 0; i < count; i++)
        samples[i] += 0.002 * (random_uniform(&random) - 0.5);
}

static void write_little_endian(Writer *out, uint64_t value, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        write_bytes(out, (Text){&(char){(char)(value >> 8 * i)}, 1});
}

static void write_wav(const double *samples, size_t count)
{
    Writer *out = writer_open(NULL);
    write_bytes(out, text_of("RIFF"));
    write_little_endian(out, 36 + 2 * count, 4);
    write_bytes(out, text_of("WAVEfmt "));
    // The chunk's size; integers in one channel; samples and bytes a second; bytes and bits each.
    const uint32_t format[] = {16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16};
    for (size_t i = 0; i < LENGTH(format); i++)
        write_little_endian(out, format[i], 4);
    write_bytes(out, text_of("data"));
    write_little_endian(out, 2 * count, 4);
    for (size_t i = 0; i < count; i++)
        write_little_endian(out, (uint64_t)lround(32767 * fmax(-1, fmin(samples[i], 1))), 2);
    writer_close(out);
}

int main(int argc, char **argv)
{
    program_name = "drums";
    double tempo = 0, seconds = 0;
    uint64_t seed = 0;
    if (argc != 5 || !parse_number(text_of(argv[2]), '.', &tempo) || tempo <= 0 ||
        !parse_number(text_of(argv[3]), '.', &seconds) || seconds < 0 ||
        !parse_count(text_of(argv[4]), &seed))
        fail_usage("give PATTERN TEMPO SECONDS SEED");

    for (size_t p = 0; p < LENGTH(patterns); p++)
        if (strcmp(patterns[p].name, argv[1]) == 0) {
            size_t count = (size_t)(seconds * RATE);
            double *samples = allocate(count, sizeof *samples);
            play(&patterns[p], tempo, samples, count, random_stream(seed, 0));
            write_wav(samples, count);
            free(samples);
            return 0;
        }
    fail_usage("the patterns are straight, swing, triplets and waltz");
}
