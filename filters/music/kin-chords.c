#include "cli/shared_options.h"
#include "music/notation/chord_files.h"
#include "music/notation/notes_table.h"
#include "music/notation/spelling.h"

#include <unistd.h>

static const char *key_folder, *key_name;

static const Program program = {
    .name = "kin-chords",
    .summary = "turn chord annotations and chord charts into a notes table",
    .reads = "files or folders: .lab files ('0.0 2.6 A:min7'), charts ('Am F C G') or ChordPro",
    .writes = "notes: piece onset duration pitch chord tonic mode",
    .details = "A piece is named after its file, or after a chart's title. Times are "
               "seconds for .lab files and quarter notes for charts, where a bar, or a chord on a "
               "line without bars, lasts four.\n"
               "The key comes from --keys, a chart's 'Key:' line or --key, in that order. Failing "
               "those, it is estimated from the chords.\n"
               "A piece that cannot be read is named and left out.",
    .example = "kin-chords --keys keylab chordlab | kin-bag --features songwriter",
    .options =
        (const Option[]){
            {"keys", .value = "DIR", .text = &key_folder,
             .help = "a folder with, at any depth, key files named as the chord files are"},
            {"key", .value = "KEY", .text = &key_name,
             .help = "the key of pieces that state none, such as G, F#m or 'D dorian'"},
            ENCODING_OPTION,
            {0},
        },
};

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    ChordReading how = {given.encoding, key_folder, .key_option = "--keys"};
    if (key_name && !parse_key(text_of(key_name), &how.key))
        fail_usage("'%s' is not a key; give --key one such as G, F#m or 'D dorian'", key_name);
    if (key_folder && access(key_folder, F_OK) != 0)
        fail_at(key_folder, 0, "there is no such folder; check --keys");
    Repertoire repertoire = read_chord_files(files.values, files.count, how);
    if (repertoire.estimated_keys > 0)
        note("estimated the key of %zu piece%s from the chords; --keys or --key gives it",
             repertoire.estimated_keys, plural(repertoire.estimated_keys));

    Writer *out = writer_open(NULL);
    write_header(out, NOTES_HEADER);
    for (size_t i = 0; i < repertoire.count; i++)
        write_notes(out, names_get(repertoire.names, i), &repertoire.pieces[i]);
    writer_close(out);
    return 0;
}
