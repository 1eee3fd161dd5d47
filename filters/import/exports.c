// Tables of one playlist a file, as Exportify and Apple Music save them.
#include "base/memory.h"
#include "import/draft.h"
#include "import/export_table.h"
#include "import/tracks.h"
#include "tsv/cells.h"

#include <stdlib.h>

// Where an artist's genres come from. On a joint track they are those of all its artists.
typedef enum { SOLO, JOINT, CREDIT_KINDS } Credit;

typedef struct {
    const ImportOptions *options;
    Draft draft;
    UniqueNames lists;
    Names *items, *labels[CREDIT_KINDS]; // a label is "ITEM\tGENRE"
    Tracks tracks;
    Buffer label;
    size_t doubtful;      // cells that were cut at a comma which may belong to a name
    bool has_other_lists; // whose names may be those of people, and so must not reach a report
} Exports;

static void add_labels(Exports *exports, Text item, Text genres, char separator, Credit credit)
{
    for (Text genre; text_split(&genres, separator, &genre);) {
        if (text_trim(genre).length == 0)
            continue;
        exports->label.length = 0;
        buffer_add(&exports->label, item);
        buffer_add(&exports->label, text_of("\t"));
        buffer_add(&exports->label, text_trim(genre));
        names_add(exports->labels[credit], buffer_text(&exports->label));
        if (credit == SOLO)
            names_add(exports->items, item);
    }
}

// A new string, which is empty if the table has no such column.
static char *string_in(const Rows *rows, size_t row, size_t column)
{
    return column == NO_COLUMN ? text_copy(text_of("")) : cell_string(rows, row, column);
}

static void add_row(Exports *exports, const ExportTable *export, const Rows *rows, size_t row)
{
    const ImportOptions *options = exports->options;
    bool is_joint = false;
    char *artist = first_artist(export, rows, row, &is_joint);
    char *title = options->tracks ? string_in(rows, row, export->title) : NULL;
    Text item =
        track_item(&exports->tracks, text_trim(text_of(artist)), text_of(title ? title : ""));
    if (item.length && options->genres) {
        char *genres = string_in(rows, row, export->genre);
        add_labels(exports, item, text_of(genres), export->joins_genres ? ',' : '\t',
                   is_joint ? JOINT : SOLO);
        free(genres);
    } else if (item.length) {
        draft_entry(&exports->draft, item);
    }
    exports->doubtful +=
        is_joint && export->joining == SPACED_COMMAS && export->artist_uris == NO_COLUMN;
    free(artist);
    free(title);
}

static void add_export(Exports *exports, const char *path, bool is_one_of_many)
{
    ExportTable export = open_export(path, exports->options, is_one_of_many);
    exports->has_other_lists |= !export.is_playlist;
    exports->tracks.nameless = 0;
    Text title = list_name(&exports->lists, file_title(path));
    draft_list(&exports->draft, title);
    for (const Rows *rows; (rows = table_next(export.table));)
        for (size_t row = 0; row < rows->count; row++) {
            if (export.playlist != NO_COLUMN) {
                char *name = cell_string(rows, row, export.playlist);
                draft_list(&exports->draft, *name ? text_of(name) : title);
                free(name);
            }
            add_row(exports, &export, rows, row);
        }
    note_nameless(exports->tracks.nameless, table_file(export.table), 0);
    table_close(export.table);
}

// An artist's solo tracks speak for it, and its joint tracks only if those give no genre.
static void draft_labels(Exports *exports)
{
    for (Credit credit = SOLO; credit < CREDIT_KINDS; credit++)
        for (size_t i = 0; i < names_count(exports->labels[credit]); i++) {
            Text genre = names_get(exports->labels[credit], i), item = {0};
            text_split(&genre, '\t', &item);
            if (credit == SOLO || names_find(exports->items, item) == NO_NAME) {
                draft_cell(&exports->draft, item, '\t');
                draft_cell(&exports->draft, genre, '\n');
            }
        }
}

void import_csv(Writer *out, Files files, const ImportOptions *options)
{
    Exports exports = {.options = options,
                       .lists.names = names_new(),
                       .tracks.with_titles = options->tracks,
                       .items = names_new(),
                       .labels = {names_new(), names_new()}};
    for (size_t i = 0; i < files.count; i++)
        add_export(&exports, files.paths[i], files.count > 1);
    draft_labels(&exports);
    if (exports.doubtful)
        note("took the artist before the first comma in %zu row%s; Exportify's oldest files do not "
             "tell two artists from a name such as 'Earth, Wind & Fire'",
             exports.doubtful, plural(exports.doubtful));
    if (exports.draft.rows == 0)
        fail("no row has %s; check the columns, and name them with --columns",
             options->genres ? "both an artist and a genre" : "an artist");
    draft_publish(&exports.draft, out,
                  options->genres           ? "item genre"
                  : exports.has_other_lists ? "list item"
                                            : playlists_header(&exports.tracks));

    unique_names_free(&exports.lists);
    names_free(exports.items);
    names_free(exports.labels[SOLO]);
    names_free(exports.labels[JOINT]);
    free(exports.tracks.latest.bytes);
    free(exports.label.bytes);
}
