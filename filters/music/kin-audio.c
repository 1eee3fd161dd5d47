#include "base/files.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "cli/shared_options.h"
#include "music/sound/features.h"
#include "music/sound/recording.h"
#include "tables/matrix_table.h"
#include "tsv/source.h"

#include <stdlib.h>

#define SOUND_FILES "*.wav *.aif *.aiff *.au *.caf *.flac *.ogg *.oga *.opus *.mp3"

static int features = ALL_FEATURES;
static size_t clip_seconds;
static bool use_paths;
static const char *stats_path;
static const char stats_header[] = "item recording start duration tempo";

static const Program program = {
    .name = "kin-audio",
    .summary = "measure the timbre and rhythm of recordings",
    .operands = "[FILE|FOLDER...]",
    .reads = "sound files, or folders of them: WAV, AIFF, FLAC, Ogg Vorbis, Opus or MP3",
    .writes = "a matrix with a row for each file, named after it, and 837 features",
    .details = "Timbre is 460 statistics of MFCCs (columns mfcc_ and delta_). Rhythm is the Mellin "
               "transform of the onsets' autocorrelation (230, mellin_), beat profiles (108, "
               "beat_) and tempogram ratios (39, ratio_). Silence, and sound that is too short or "
               "too steady for a feature, give NA and a message.",
    .example = "kin-audio music | kin-fit -l genres.tsv --folds 10",
    .options =
        (const Option[]){
            {"features", .value = "all|timbre|rhythm", .choice = &features,
             .help = "which features to write"},
            {"clip", .value = "SECONDS", .count = &clip_seconds, .least = LEAST_RHYTHM_SECONDS,
             .most = 86400, .help = "write a row for each clip of this length, named NAME@START"},
            {"paths", .flag = &use_paths,
             .help = "name rows by the path as given, with its folders and extension"},
            {"stats", .value = "FILE", .text = &stats_path, .output.header = stats_header,
             .help = "write each row's recording, start, duration and tempo there"},
            {0},
        },
};

static const char *const gap_reasons[] = {
    [SILENT] = "is silent; its features are NA",
    [TOO_SHORT] = "is shorter than 1 second; its features are NA",
    [TOO_SHORT_FOR_RHYTHM] = "is shorter than 4 seconds; its rhythm features are NA",
    [NO_BEATS] = "has no beats; its rhythm features are NA",
};

static Names *name_recordings(Files files)
{
    Names *names = names_new();
    for (size_t i = 0; i < files.count; i++) {
        const char *path = source_name(files.paths[i]);
        check_recording(files.paths[i]);
        Text spelled = use_paths ? text_of(path) : file_stem(path);
        if (!is_utf8(spelled))
            fail_at(path, 0, "the file's name is not UTF-8; rename it");
        char *name = normal_name(spelled);
        if (!*name)
            fail_at(path, 0, "the file's name is blank; rename it");
        uint32_t id = names_add(names, text_of(name));
        if (id != i)
            fail_at(path, 0, "'%s' is also the name of %s; %s", name, files.paths[id],
                    use_paths ? "rename one" : "use --paths to tell them apart");
        free(name);
    }
    return names;
}

static Clips *describe_files(Files files)
{
    Clips *described = allocate(files.count, sizeof *described);
#pragma omp parallel for schedule(dynamic) if (files.count > 1)
    for (size_t i = 0; i < files.count; i++) {
        progress("analysing", i, files.count);
        Spectrogram spectrogram = read_recording(files.paths[i]);
        described[i] = describe_clips(spectrogram, (FeatureSet)features, clip_seconds);
        free(spectrogram.decibels);
    }
    progress_clear();
    return described;
}

static Names *name_rows(const Names *recordings, const Clips *described)
{
    Names *rows = names_new();
    double left_over = 0;
    for (size_t i = 0; i < names_count(recordings); i++) {
        const char *recording = names_get(recordings, i).bytes;
        left_over += described[i].seconds_left_over;
        for (size_t k = 0; k < described[i].count; k++) {
            const Clip *clip = &described[i].clips[k];
            char *name = clip_seconds ? format_string("%s@%zu", recording, clip->start)
                                      : text_copy(text_of(recording));
            names_add(rows, text_of(name));
            if (clip->gap)
                note("'%s' %s", name, gap_reasons[clip->gap]);
            free(name);
        }
    }
    if (left_over > 0)
        note("left out %.1f seconds in all that follow the last whole clips", left_over);
    return rows;
}

static void write_stats(const Names *rows, const Names *recordings, const Clips *described)
{
    Writer *out = writer_open(stats_path);
    write_header(out, stats_header);
    for (size_t i = 0, row = 0; i < names_count(recordings); i++)
        for (size_t k = 0; k < described[i].count; k++) {
            write_name(out, names_get(rows, row++));
            write_name(out, names_get(recordings, i));
            write_count(out, described[i].clips[k].start);
            write_rounded(out, described[i].clips[k].duration, 1);
            write_rounded(out, described[i].clips[k].tempo, 1);
            end_row(out);
        }
    writer_close(out);
}

int main(int argc, char **argv)
{
    Strings operands = input_files(parse_arguments(&program, argc, argv), 0);
    Files files = find_files(operands.values, operands.count, SOUND_FILES);
    Names *recordings = name_recordings(files);
    Clips *described = describe_files(files);

    Matrix matrix =
        matrix_named(name_rows(recordings, described), feature_names((FeatureSet)features));
    for (size_t i = 0, row = 0; i < files.count; i++)
        for (size_t k = 0; k < described[i].count; k++)
            memcpy(matrix_row(&matrix, row++), described[i].clips[k].features,
                   matrix.columns * sizeof *matrix.values);
    if (stats_path)
        write_stats(matrix.row_names, recordings, described);
    print_matrix(&matrix);
    return 0;
}
