#include "cli/shared_options.h"
#include "music/notation/notes_table.h"
#include "music/theory/bag.h"
#include "tables/matrix_table.h"

static int features = PITCH_FEATURES;
static size_t ngram = 1;
static bool durations, counts, shares, roots, presence;

static const Program program = {
    .name = "kin-bag",
    .summary = "count each piece's notes and chords, relative to its key",
    .reads = "notes: piece onset duration pitch chord tonic mode",
    .writes = "a matrix with a row for each piece",
    .details = "pitches: the 12 pitch classes above the tonic, from 1 to 7. chords: major, minor "
               "and diminished triads on each of them, such as V and bvii. fifths: each chord's "
               "place on the circle of fifths from the tonic, from -5 to 6. songwriter: notes, "
               "chords, note pairs, chord changes and contours, with minor keys taken as their "
               "relative major.\n"
               "Pitches are written as shares, and the others as counts.",
    .example = "kin-abc tunes.abc | kin-bag --features pitches | kin-nearest",
    .options =
        (const Option[]){
            {"features", .value = "pitches|chords|fifths|songwriter", .choice = &features,
             .help = "what to count"},
            {"ngram", .value = "N", .count = &ngram, .least = 1, .most = MAX_NGRAM,
             .help = "also count runs of up to this many pitches or chords"},
            {"durations", .flag = &durations, .help = "weigh each note or chord by its duration"},
            {"counts", .flag = &counts, .help = "write counts"},
            {"shares", .flag = &shares, .help = "write shares, which sum to 1 in each family"},
            {"sqrt", .flag = &roots, .help = "write the square roots of the shares"},
            {"presence", .flag = &presence, .help = "write 1 where a piece has a feature, else 0"},
            COLUMNS_OPTION,
            HEADER_OPTIONS,
            ENCODING_OPTION,
            {0},
        },
};

static Scale chosen_scale(void)
{
    if (counts + shares + roots + presence > 1)
        fail_usage("--counts, --shares, --sqrt and --presence exclude each other; give one");
    if (roots || presence)
        return roots ? AS_ROOTS_OF_SHARES : AS_PRESENCE;
    return shares || (features == PITCH_FEATURES && !counts) ? AS_SHARES : AS_COUNTS;
}

static void report_left_out(const Repertoire *repertoire, const Matrix *bag)
{
    const char *wanted = features == PITCH_FEATURES        ? "notes"
                         : features == SONGWRITER_FEATURES ? "notes or chords"
                                                           : "chords";
    if (bag->rows == 0)
        fail("no piece has %s; choose other --features", wanted);
    size_t left_out = repertoire->count - bag->rows, first = 0;
    if (left_out == 0)
        return;
    while (names_find(bag->row_names, names_get(repertoire->names, first)) != NO_NAME)
        first++;
    note("left out %zu piece%s without %s, such as '%.*s'", left_out, plural(left_out), wanted,
         SHOWN(names_get(repertoire->names, first)));
}

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    if (ngram > 1 && features != PITCH_FEATURES && features != CHORD_FEATURES)
        fail_usage("--ngram goes only with --features pitches or chords; leave it out");
    Scale scale = chosen_scale();

    Repertoire repertoire = read_notes(files.values, files.count, main_reading());
    size_t estimated = repertoire.estimated_keys;
    if (estimated > 0)
        note("estimated the key of %zu piece%s with no tonic", estimated, plural(estimated));
    Matrix bag =
        bag_of_features(&repertoire, (Counting){(Features)features, ngram, durations}, scale);
    report_left_out(&repertoire, &bag);
    print_matrix(&bag);
    return 0;
}
