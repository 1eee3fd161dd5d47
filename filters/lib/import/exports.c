// Tables of one playlist a file, as Exportify and Apple Music save them.
#include "base/memory.h"
#include "import/draft.h"
#include "import/formats.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <stdlib.h>
#include <strings.h>

enum { ARTIST, TITLE, GENRE, PLAYLIST, ARTIST_URIS };

#define ARTIST_NAMES "artistname artist"

// Where an artist's genres come from. On a joint track they are those of all its artists.
typedef enum { SOLO, JOINT, CREDIT_KINDS } Credit;

typedef struct {
    const ImportOptions *options;
    Draft draft;
    UniqueNames lists;
    Names *items, *labels[CREDIT_KINDS]; // a label is "ITEM\tGENRE"
    Buffer artist, item, label;
} Exports;

static Table *open_export(const char *path, const ImportOptions *options, bool is_one_of_many)
{
    Layout layout = {
        .kind = "playlist exports",
        .roles = {{"item", ARTIST_NAMES, .need = ROLE_REQUIRED},
                  {"title", "trackname name title track song", .need = ROLE_ONLY_BY_NAME},
                  {"category", "genre artistgenre", .need = ROLE_ONLY_BY_NAME},
                  {"list", "playlistname playlist", .need = ROLE_ONLY_BY_NAME},
                  {"uris", "artisturi", .need = ROLE_ONLY_BY_NAME}},
        .columns = options->reading.columns,
        .option = "--columns",
        .may_be_empty = is_one_of_many,
    };
    Table *table = table_open(path, options->reading, &layout);
    // Any text passes for a table of one column: a folder's read-me, or a file wrongly decoded.
    if (table_width(table) == 1 && !options->reading.columns &&
        !table_column_is_called(table, 0, ARTIST_NAMES))
        fail_at(table_file(table), 0, "there is no artist column; %s",
                options->reading.encoding ? "if the file has another encoding, import it separately"
                                          : "leave the file out, or give --columns item=1");
    if (options->tracks && table_column(table, TITLE) == NO_COLUMN)
        fail_at(table_file(table), 0, NO_TITLE_COLUMN);
    if (options->genres && table_column(table, GENRE) == NO_COLUMN)
        fail_at(table_file(table), 0, "there is no genre column; give --columns category=COLUMN");
    return table;
}

// Whether the header promises several values a cell: "Genres", "Artist Name(s)".
static bool is_plural(const Table *table, size_t role)
{
    Text header = table_header(table, table_column(table, role));
    return header.length > 3 && (strcasestr(header.bytes, "(s)") ||
                                 strcasecmp(header.bytes + header.length - 1, "s") == 0);
}

// One Exportify joins artists with ";". The other, which lists their URIs too, joins them with ","
// and writes "\," within a name. Apple Music has one artist, who may hold either mark.
static char artist_separator(const Table *table)
{
    if (table_column(table, ARTIST_URIS) != NO_COLUMN)
        return ',';
    return is_plural(table, ARTIST) ? ';' : '\t';
}

static Credit take_first_artist(Buffer *artist, Text cell, char separator)
{
    char *out = buffer_room(artist, cell.length + 1);
    size_t at = 0;
    for (artist->length = 0; at < cell.length && cell.bytes[at] != separator; at++) {
        at += cell.bytes[at] == '\\' && at + 1 < cell.length && cell.bytes[at + 1] == separator;
        out[artist->length++] = cell.bytes[at];
    }
    return at < cell.length ? JOINT : SOLO;
}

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
static char *role_string(const Rows *rows, size_t row, size_t role)
{
    size_t column = table_column(rows->table, role);
    return column == NO_COLUMN ? text_copy(text_of("")) : cell_string(rows, row, column);
}

// False if the row has no artist, as for a podcast.
static bool add_row(Exports *exports, const Rows *rows, size_t row)
{
    const ImportOptions *options = exports->options;
    char *artists = role_string(rows, row, ARTIST);
    char *title = options->tracks ? role_string(rows, row, TITLE) : NULL;
    exports->artist.length = 0;
    Credit credit =
        take_first_artist(&exports->artist, text_of(artists), artist_separator(rows->table));
    Text item = track_item(&exports->item, text_trim(buffer_text(&exports->artist)),
                           text_of(title ? title : ""), options->tracks);
    if (item.length && options->genres) {
        char *genres = role_string(rows, row, GENRE);
        add_labels(exports, item, text_of(genres), is_plural(rows->table, GENRE) ? ',' : '\t',
                   credit);
        free(genres);
    } else if (item.length) {
        draft_entry(&exports->draft, item);
    }
    free(artists);
    free(title);
    return item.length > 0;
}

static void add_export(Exports *exports, const char *path, bool is_one_of_many)
{
    Table *table = open_export(path, exports->options, is_one_of_many);
    size_t playlists = table_column(table, PLAYLIST), left_out = 0;
    Text title = list_name(&exports->lists, file_title(path));
    draft_list(&exports->draft, title);
    for (const Rows *rows; (rows = table_next(table));)
        for (size_t row = 0; row < rows->count; row++) {
            if (playlists != NO_COLUMN) {
                char *name = role_string(rows, row, PLAYLIST);
                draft_list(&exports->draft, *name ? text_of(name) : title);
                free(name);
            }
            left_out += !add_row(exports, rows, row);
        }
    note_nameless(table_file(table), 0, left_out);
    table_close(table);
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
                       .items = names_new(),
                       .labels = {names_new(), names_new()}};
    for (size_t i = 0; i < files.count; i++)
        add_export(&exports, files.paths[i], files.count > 1);
    draft_labels(&exports);
    if (exports.draft.rows == 0)
        fail("no row has %s; check the columns, and name them with --columns",
             options->genres ? "both an artist and a genre" : "an artist");
    draft_publish(&exports.draft, out, options->genres ? "item category" : "list item");

    unique_names_free(&exports.lists);
    names_free(exports.items);
    names_free(exports.labels[SOLO]);
    names_free(exports.labels[JOINT]);
    free(exports.artist.bytes);
    free(exports.item.bytes);
    free(exports.label.bytes);
}
