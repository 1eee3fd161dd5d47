#include "base/messages.h"
#include "cli/shared_options.h"
#include "music/notation/abc.h"
#include "music/notation/tune_tables.h"

static bool list_pieces;

static const Program program = {
    .name = "kin-abc",
    .summary = "turn ABC tune books into a notes table",
    .reads = "ABC 2.1 files, or folders of .abc files",
    .writes = "notes: piece onset duration pitch chord tonic mode",
    .details = "Times are in quarter notes. Repeats, endings and parts are played out, tied notes "
               "are joined, and chord symbols become chord rows. Only the first voice is read; "
               "grace notes, decorations and lyrics are passed over.\n"
               "A tune that cannot be read is reported and skipped.",
    .example = "kin-abc tunes.abc | kin-bag --features pitches | kin-nearest",
    .options =
        (const Option[]){
            {"pieces", .flag = &list_pieces,
             .help = "list the tunes instead: piece title type key meter mode tune"},
            ENCODING_OPTION,
            {0},
        },
};

int main(int argc, char **argv)
{
    Strings files = input_files(parse_arguments(&program, argc, argv), 0);
    TuneBook book = read_tune_book(files.values, files.count, given.encoding);
    if (book.count == 0)
        fail("no tune could be read; a tune needs a K: line and then its notes");

    Writer *out = writer_open(NULL);
    if (list_pieces)
        write_tune_list(out, &book);
    else
        write_tune_notes(out, &book);
    writer_close(out);
    note("read %zu tune%s, skipped %zu", book.count, plural(book.count), book.skipped);
    return 0;
}
