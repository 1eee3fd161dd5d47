#include "base/memory.h"
#include "cli/shared_options.h"
#include "import/formats.h"
#include "import/times.h"

static ImportOptions import;
static const char *split_after, *split_every, *min_play;

static const Program program = {
    .name = "kin-import",
    .summary = "turn other layouts into events or labels",
    .operands = "FORMAT [FILE|FOLDER...]",
    .required_operands = 1,
    .reads = "files in one of the formats below, or folders of them",
    .writes = "events, such as `playlist artist` or `user movie rating`, or labels",
    .details = "lines: one list a line, or a column of True and False for each item.\n"
               "m3u: one playlist a file.\n"
               "csv: one playlist a file, from Exportify or Apple Music.\n"
               "json: JSON Lines, or an array of objects, as a table with a column for each key.\n"
               "spotify: an account's playlists, or the Million Playlist Dataset.\n"
               "spotify-history, listenbrainz: exports of plays, cut into lists.\n"
               "log: a table of plays with their times, cut into lists.\n"
               "netflix: the Netflix Prize's ratings.\n"
               "netflix-titles: its titles; with -l movies.csv, also their MovieLens genres.\n"
               "regex PATTERN: a row for each matching line, a column for each named group.",
    .example = "kin-import log --split-after 30m plays.csv | kin-cooccur",
    .options =
        (const Option[]){
            {"tracks", .flag = &import.tracks,
             .help = "make items of tracks, as 'Artist - Title', not of artists"},
            {"genres", .flag = &import.genres, .help = "csv: write the genre column as labels"},
            {"split-after", .value = "TIME", .text = &split_after,
             .help = "start a list after a longer pause, such as 90s, 2h or 1d (default: 30m, "
                     "unless --split-every is given)"},
            {"split-every", .value = "TIME", .text = &split_every,
             .help = "start a list at each multiple of this time, such as 1h"},
            {"min-play", .value = "TIME", .text = &min_play,
             .help = "spotify-history, log: leave out shorter plays, as skipped (default: 30s)"},
            {"time-format", .value = "FORMAT", .text = &import.time_format,
             .help = "log: how times are written, as for strptime: '%d/%m/%Y %H:%M'"},
            {"first-cell", .value = "auto|item|id", .choice = &import.first_cell,
             .help = "lines: whether each starts with an item, or with its own number or id"},
            {"skip", .value = "N", .count = &import.skip,
             .help = "lines, regex: pass over the first N lines of each file"},
            LABEL_OPTIONS(false),
            COLUMNS_OPTION,
            ENCODING_OPTION,
            {0}},
};

typedef struct {
    const char *name;
    Importer *run;
    const char *wanted;  // the files that it takes from a folder
    const char *options; // those that it takes, of the ones that not every format does
} Format;

#define PLAY_OPTIONS "tracks split-after split-every"

static const Format formats[] = {
    {"lines", import_lines, "*", "separator first-cell skip"},
    {"m3u", import_m3u, "*.m3u *.m3u8", "tracks"},
    {"csv", import_csv, "*.csv *.tsv *.txt", "tracks genres columns separator"},
    {"json", import_json, "*.json *.jsonl *.ndjson", ""},
    {"spotify", import_spotify, "*.json", "tracks"},
    {"spotify-history", import_spotify_history, "*.json", PLAY_OPTIONS " min-play"},
    {"listenbrainz", import_listenbrainz, "*.jsonl *.json *.listens", PLAY_OPTIONS},
    {"log", import_log, "*.csv *.tsv *.txt *.log",
     PLAY_OPTIONS " min-play time-format columns separator"},
    {"netflix", import_netflix, "mv_*.txt combined_data_*.txt", ""},
    {"netflix-titles", import_netflix_titles, "movie_titles.*", "labels label-columns"},
    {"regex", import_regex, "*", "skip"},
};

static const Format *find_format(const char *name)
{
    for (size_t i = 0; i < LENGTH(formats); i++)
        if (strcmp(formats[i].name, name) == 0)
            return &formats[i];
    fail_usage("'%s' is not a format; give lines, m3u, csv, json, spotify, spotify-history, "
               "listenbrainz, log, netflix, netflix-titles or regex",
               name);
}

// An option that would do nothing is a misunderstanding.
static void check_options(const Format *format)
{
    for (const Option *option = program.options; option->name; option++) {
        Text name = text_of(option->name);
        if (option_is_set(option) && !text_is_among(name, format->options) &&
            !text_is_among(name, "encoding header no-header"))
            fail_usage("--%s does not apply to %s; leave it out", option->name, format->name);
    }
    if (given.separator && !*given.separator)
        fail_usage("--separator is empty; give what stands between items");
}

static int64_t duration(const char *option, const char *typed, int64_t least)
{
    int64_t milliseconds = 0;
    if (typed && (!parse_duration(typed, &milliseconds) || milliseconds < least))
        fail_usage("%s takes a number and a unit, such as 90s, 30m, 1h or 1d, not '%s'", option,
                   typed);
    return milliseconds;
}

int main(int argc, char **argv)
{
    Strings operands = parse_arguments(&program, argc, argv);
    const Format *format = find_format(operands.values[0]);
    check_options(format);
    import.split_after = duration("--split-after", split_after, SECOND);
    import.split_every = duration("--split-every", split_every, SECOND);
    import.min_play = duration("--min-play", min_play ? min_play : "30s", 0);
    if (format->run == import_regex) {
        if (operands.count < 2)
            fail_usage("regex needs a pattern, such as '(?<list>\\d+) (?<item>.+)'");
        import.pattern = operands.values[1];
    }
    Strings inputs = input_files(operands, import.pattern ? 2 : 1);
    Files files = find_files(inputs.values, inputs.count, format->wanted);

    import.reading = side_reading();
    import.reading.columns = given.columns;
    import.movies = given.labels;
    import.movies_reading = main_reading();
    import.movies_reading.columns = given.label_columns;

    Writer *out = writer_open(NULL);
    format->run(out, files, &import);
    writer_close(out);
    return 0;
}
