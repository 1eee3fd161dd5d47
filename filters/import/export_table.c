#include "import/export_table.h"

#include "import/times.h"
#include "import/tracks.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <ctype.h>
#include <strings.h>

enum { ARTIST, TITLE, GENRE, PLAYLIST, ARTIST_URIS };

#define ARTIST_NAMES "artistname artist artiste artista artiest interpret"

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

ExportTable open_export(const char *path, const ImportOptions *options, bool may_be_empty)
{
    Reading how = options->reading;
    Layout layout = {
        .kind = "playlist exports",
        .roles = {{"item", ARTIST_NAMES, .need = ROLE_REQUIRED},
                  {"title", "trackname name title track song", .need = ROLE_ONLY_BY_NAME},
                  {"category", "genre artistgenre", .need = ROLE_ONLY_BY_NAME},
                  {"list", "playlistname playlist", .need = ROLE_ONLY_BY_NAME},
                  {"uris", "artisturi", .need = ROLE_ONLY_BY_NAME}},
        .columns = how.columns,
        .option = "--columns",
        .may_lack_columns = true,
        .may_lack_last_cells = true, // Apple Music leaves off those that are empty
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

    bool is_named = table_column_is_called(table, export.artist, ARTIST_NAMES);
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
               !(at > cell && isdigit((unsigned char)at[-1]) && strspn(at + 1, "0123456789") == 3);
    return joining != ONE_ARTIST && *at == ';';
}

char *first_artist(const ExportTable *export, const Rows *rows, size_t row, bool *is_joint)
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
