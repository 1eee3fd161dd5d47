// Tables of one playlist a file, as Exportify and Apple Music save them.
#include "base/memory.h"
#include "import/draft.h"
#include "import/formats.h"
#include "import/times.h"
#include "import/tracks.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <stdlib.h>

enum { ARTIST, TITLE, GENRE, PLAYLIST, ARTIST_URIS };

#define ARTIST_NAMES "artistname artist artiste artista artiest interpret"

// How a cell holds several artists.
typedef enum {
    ONE_ARTIST,    // Apple Music
    SEMICOLONS,    // exportify.net: "A;B"
    BARE_COMMAS,   // exportify.net, until 2025: "A,B"
    SPACED_COMMAS, // exportify.app: "A, B", and in later years "\," within a name
} Joining;

typedef struct {
    Table *table;
    size_t artist, title, genre, playlist, artist_uris; // all but the first may be NO_COLUMN
    Joining joining;
    bool joins_genres; // with commas
    bool is_playlist;  // and not some other table, whose columns the user has chosen
} ExportTable;

// Whether the header promises several values a cell: "Genres", "Artist Name(s)".
static bool is_plural(const Table *table, size_t column)
{
    Text header = table_header(table, column);
    return header.length > 3 && (strcasestr(header.bytes, "(s)") ||
                                 strcasecmp(header.bytes + header.length - 1, "s") == 0);
}

// Whether one of the first rows has such a text in this column.
static bool column_holds(Table *table, size_t column, const char *text)
{
    const Rows *sample = table_sample(table);
    for (size_t row = 0; column < table_width(table) && row < sample->count; row++)
        if (text_holds(cell_text(sample, row, column), text))
            return true;
    return false;
}

// The genres, where they were asked for, follow the time at which a track was added.
static size_t column_after_time(Table *table)
{
    const Rows *sample = table_sample(table);
    for (size_t column = table_width(table) - 1; sample->count && column > 0; column--) {
        Text cell = cell_text(sample, 0, column - 1);
        int64_t time = 0;
        if (text_has(cell, 'T') && parse_time(cell, NULL, &time))
            return table_contents(table, column) & HOLDS_WORDS ? column : NO_COLUMN;
    }
    return NO_COLUMN;
}

// exportify.app translates its header, but keeps the order: the track's URI and name, and then the
// artists' URIs and names.
static bool find_translated_columns(ExportTable *export)
{
    Table *table = export->table;
    // A playlist may have no rows, or only local files, which have no URIs.
    if (table_width(table) < 4 ||
        !(column_holds(table, 2, "spotify:artist:") || strstr(table_header(table, 2).bytes, "URI")))
        return false;
    export->artist_uris = 2;
    export->artist = table_column_is_chosen(table, ARTIST) ? export->artist : 3;
    export->title = table_column_is_chosen(table, TITLE) ? export->title : 1;
    if (!table_column_is_chosen(table, GENRE))
        export->genre = column_after_time(table);
    export->joins_genres = true;
    return true;
}

static Joining find_joining(const ExportTable *export)
{
    Table *table = export->table;
    if (export->artist_uris != NO_COLUMN || text_is(table_header(table, 0), "Spotify URI"))
        return SPACED_COMMAS;
    if (!is_plural(table, export->artist))
        return ONE_ARTIST;
    return column_holds(table, export->artist, ";") ? SEMICOLONS : BARE_COMMAS;
}

// Fails if it lacks a column that the options need.
static ExportTable open_export(const char *path, const ImportOptions *options, bool may_be_empty)
{
    Reading how = options->reading;
    Layout layout = {
        .kind = "playlist exports",
        .roles = {{"item", ARTIST_NAMES, .need = how.columns ? ROLE_REQUIRED : ROLE_ONLY_BY_NAME},
                  {"title", "trackname name title track song", .need = ROLE_ONLY_BY_NAME},
                  {"category", "genre artistgenre", .need = ROLE_ONLY_BY_NAME},
                  {"list", "playlistname playlist", .need = ROLE_ONLY_BY_NAME},
                  {"uris", "artisturi", .need = ROLE_ONLY_BY_NAME}},
        .columns = how.columns,
        .option = "--columns",
        .may_lack_columns = true,
        .may_lack_last_cells = true, // Apple Music leaves off empty ones, even the artist
        .may_be_empty = may_be_empty,
    };
    how.header |= !how.no_header && !how.columns;
    Table *table = table_open(path, how, &layout);
    ExportTable export = {table,
                          table_column(table, ARTIST),
                          table_column(table, TITLE),
                          table_column(table, GENRE),
                          table_column(table, PLAYLIST),
                          .artist_uris = table_column(table, ARTIST_URIS)};
    export.joins_genres = export.genre != NO_COLUMN && is_plural(table, export.genre);

    bool is_named =
        export.artist != NO_COLUMN && table_column_is_called(table, export.artist, ARTIST_NAMES);
    bool is_translated =
        (!is_named || export.artist_uris == NO_COLUMN) && find_translated_columns(&export);
    if (!is_named && !is_translated && !table_column_is_chosen(table, ARTIST))
        fail_at(table_file(table), 0, "there is no artist column; %s",
                how.encoding ? "if the file has another encoding, import it separately"
                             : "leave the file out, or give --columns item=COLUMN");
    if (options->tracks && export.title == NO_COLUMN)
        fail_at(table_file(table), 0, NO_TITLE_COLUMN);
    if (options->genres && export.genre == NO_COLUMN && table_sample(table)->count > 0)
        fail_at(table_file(table), 0, "there is no genre column; give --columns category=COLUMN");
    export.is_playlist = (is_named || !table_column_is_chosen(table, ARTIST)) &&
                         (export.playlist == NO_COLUMN ||
                          table_column_is_called(table, export.playlist, USUAL_PLAYLISTS));
    export.joining = find_joining(&export);
    return export;
}

// `at` lies in `cell`, which ends with a NUL.
static bool joins_artists(Joining joining, const char *cell, const char *at)
{
    if (joining == SPACED_COMMAS)
        return *at == ',';
    // A name's own commas are those of "Tyler, The Creator" and "10,000 Maniacs".
    if (joining == BARE_COMMAS && *at == ',')
        return at[1] != ' ' &&
               !(at > cell && is_digit(at[-1]) && strspn(at + 1, "0123456789") == 3);
    return joining != ONE_ARTIST && *at == ';';
}

// A new string: the row's first artist. *is_joint tells whether others follow.
static char *first_artist(const ExportTable *export, const Rows *rows, size_t row, bool *is_joint)
{
    Joining joining = export->joining;
    // With just one URI, even a comma that is not escaped belongs to the name.
    Text uris =
        export->artist_uris == NO_COLUMN ? text_of("") : cell_text(rows, row, export->artist_uris);
    if (uris.length && !text_has(uris, ','))
        joining = ONE_ARTIST;
    char *cell = cell_string(rows, row, export->artist), *at = cell, *out = cell;
    for (; *at && !joins_artists(joining, cell, at); at++) {
        at += at[0] == '\\' && at[1] == ',';
        *out++ = *at;
    }
    *is_joint = *at != '\0';
    *out = '\0';
    return cell;
}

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
}
