#include "music/sound/recording.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/scratch.h"
#include "music/sound/truncation.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sndfile.h>
#include <soxr.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SAMPLES = 8192, LOWEST_RATE = 1000, HIGHEST_RATE = 1000000, MAX_HOURS = 24 };

// Full scale is 1, but some floating-point files hold the values of 32-bit integers.
#define LARGEST_SAMPLE 0x1p32F

typedef struct {
    const char *name; // for messages
    SNDFILE *file;
    SF_INFO info;
} Recording;

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

static void check_length(const Recording *recording, sf_count_t samples)
{
    if (samples / recording->info.samplerate > (sf_count_t)MAX_HOURS * 3600)
        fail_at(recording->name, 0, "longer than %d hours; split it into several files", MAX_HOURS);
}

// Several formats cannot be read without seeking, so a stream is first copied into memory.
static int copy_of_stream(int stream, const char *name)
{
    int copy = memory_file();
    char block[1 << 16];
    for (ssize_t count; (count = read(stream, block, sizeof block)) != 0;)
        if (count < 0 || write(copy, block, (size_t)count) != count)
            fail_at(name, 0, "cannot read: %s", strerror(errno));
    close(stream);
    lseek(copy, 0, SEEK_SET);
    return copy;
}

static _Noreturn void fail_truncated(const char *name)
{
    fail_at(name, 0,
            "the file is cut short; get it again, or convert what there is with sox or ffmpeg");
}

static void require_whole(int descriptor, const char *name)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    size_t size = (size_t)status.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED)
        fail_at(name, 0, "cannot read: %s", strerror(errno));
    if (is_truncated((Text){bytes, size}))
        fail_truncated(name);
    munmap(bytes, size);
}

static int open_seekable(const char *path, const char *name)
{
    int descriptor = is_standard_input(path) ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        fail_at(name, 0, "cannot open: %s", strerror(errno));
    if (lseek(descriptor, 0, SEEK_CUR) != 0)
        descriptor = copy_of_stream(descriptor, name);
    if (pread(descriptor, &(char){0}, 1, 0) == 0)
        fail_at(name, 0, "the input is empty; give a sound file");
    require_whole(descriptor, name);
    return descriptor;
}

static Recording recording_open(const char *path)
{
    Recording recording = {.name = is_standard_input(path) ? "stdin" : path};
    int descriptor = open_seekable(path, recording.name);
// libsndfile keeps the reason for a failure to open in one global.
#pragma omp critical(sndfile_open)
    if (!(recording.file = sf_open_fd(descriptor, SFM_READ, &recording.info, SF_TRUE)))
        fail_at(recording.name, 0,
                "not sound that can be read (%s); give a WAV, AIFF, FLAC, Ogg or MP3 file",
                sf_strerror(NULL));
    if (recording.info.samplerate < LOWEST_RATE || recording.info.samplerate > HIGHEST_RATE)
        fail_at(recording.name, 0, "its sample rate is %d Hz; resample it to between %d and %d",
                recording.info.samplerate, LOWEST_RATE, HIGHEST_RATE);
    if (recording.info.frames != SF_COUNT_MAX) // which stands for unknown
        check_length(&recording, recording.info.frames);
    return recording;
}

void check_recording(const char *path)
{
    struct stat status;
    if (!is_standard_input(path) && (stat(path, &status) != 0 || S_ISREG(status.st_mode)))
        sf_close(recording_open(path).file);
}

// Returns how many samples there are; 0 at the end.
static size_t read_mono(const Recording *recording, float *interleaved, float *restrict mono)
{
    size_t channels = (size_t)recording->info.channels;
    size_t count = (size_t)sf_readf_float(recording->file, interleaved, BLOCK_SAMPLES);
    if (sf_error(recording->file))
        fail_at(recording->name, 0, "the sound is damaged (%s); get the file again",
                sf_strerror(recording->file));

    float share = 1 / (float)channels;
    memset(mono, 0, count * sizeof *mono);
    for (size_t channel = 0; channel < channels; channel++)
        for (size_t i = 0; i < count; i++)
            mono[i] += share * interleaved[i * channels + channel];

    size_t sound = 0;
    for (size_t i = 0; i < count; i++)
        sound += fabsf(mono[i]) <= LARGEST_SAMPLE;
    if (sound < count)
        fail_at(recording->name, 0, "a sample is huge or not a number; get the file again");
    return count;
}

// NULL samples mark the end, and bring out what the resampler still holds.
static void resample_into(Analyser *analyser, soxr_t resampler, const float *samples, size_t count)
{
    float resampled[BLOCK_SAMPLES];
    size_t made = 0;
    do {
        size_t used = 0;
        soxr_error_t error =
            soxr_process(resampler, samples, count, &used, resampled, BLOCK_SAMPLES, &made);
        if (error)
            fail("cannot resample: %s", error);
        analyser_add(analyser, resampled, made);
        samples = samples ? samples + used : NULL;
        count -= used;
    } while (samples ? count > 0 : made > 0);
}

Spectrogram read_recording(const char *path)
{
    Recording recording = recording_open(path);
    soxr_error_t error = NULL;
    soxr_t resampler = NULL;
    // soxr fills tables that its resamplers share when it makes one.
#pragma omp critical(soxr_create)
    resampler = soxr_create(recording.info.samplerate, SAMPLE_RATE, 1, &error, NULL, NULL, NULL);
    if (error)
        fail_at(recording.name, 0, "cannot resample it: %s", error);

    Analyser *analyser = analyser_new();
    float *interleaved = allocate((size_t)recording.info.channels, BLOCK_SAMPLES * sizeof(float));
    float mono[BLOCK_SAMPLES];
    sf_count_t total = 0;
    for (size_t count; (count = read_mono(&recording, interleaved, mono)) > 0;) {
        total += (sf_count_t)count;
        check_length(&recording, total);
        resample_into(analyser, resampler, mono, count);
    }
    resample_into(analyser, resampler, NULL, 0);
    // A FLAC file that ends between two frames decodes without an error.
    if ((recording.info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC &&
        recording.info.frames != SF_COUNT_MAX && total < recording.info.frames)
        fail_truncated(recording.name);

    free(interleaved);
    soxr_delete(resampler);
    sf_close(recording.file);
    return analyser_finish(analyser);
}
