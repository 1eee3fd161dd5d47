// The JSON that Spotify and ListenBrainz export.
#include "base/messages.h"
#include "base/unicode.h"
#include "import/draft.h"
#include "import/json.h"
#include "import/plays.h"
#include "import/times.h"

#include <stdlib.h>

// A row a playlist: its id or name, then the artist and title of each entry. `tracks` is the
// Million Playlist Dataset's layout, and `items` an account export's.
static const char spotify_playlists[] =
    "objects | .playlists // [] | .[] | [.pid // .name,"
    " (.tracks // [] | sort_by(.pos) | .[] | .artist_name, .track_name),"
    " (.items // [] | .[].track | .artistName, .trackName)]";

// A row a play: time, listener, artist, title.
static const char spotify_plays[] = "arrays | .[] | objects | [.ts // .endTime, null,"
                                    " .master_metadata_album_artist_name // .artistName,"
                                    " .master_metadata_track_name // .trackName]";

// The same, from a listen a line, an array of listens, or an answer of the API.
static const char listenbrainz_plays[] =
    "(arrays // (objects | .payload.listens // [.])) | .[] | objects"
    " | [.listened_at, .user_name, (.track_metadata | .artist_name, .track_name)]";

typedef struct {
    bool tracks;
    Buffer cell, artist, title, item;
    Draft draft; // for playlists
    UniqueNames lists;
    Plays plays;
} Export;

static Text next_item(Export *export, Text *row)
{
    Text artist = next_json_cell(row, &export->artist);
    return track_item(&export->item, artist, next_json_cell(row, &export->title), export->tracks);
}

static void free_buffers(Export *export)
{
    free(export->cell.bytes);
    free(export->artist.bytes);
    free(export->title.bytes);
    free(export->item.bytes);
}

static void add_playlists(void *context, const char *file, Text rows)
{
    Export *export = context;
    size_t left_out = 0;
    if (rows.length == 0)
        note_at(file, 0, "passed over: it holds no playlists");
    for (Text row; rows.length && text_split(&rows, '\n', &row);) {
        draft_list(&export->draft, list_name(&export->lists, next_json_cell(&row, &export->cell)));
        while (row.length) {
            Text item = next_item(export, &row);
            if (item.length)
                draft_entry(&export->draft, item);
            else
                left_out++;
        }
    }
    note_nameless(file, 0, left_out);
}

void import_spotify(Writer *out, Files files, const ImportOptions *options)
{
    Export export = {.tracks = options->tracks, .lists.names = names_new()};
    visit_json(files, options->reading.encoding, spotify_playlists, add_playlists, &export);
    if (export.draft.rows == 0)
        fail("the input holds no playlist with a track; for a streaming history, use "
             "spotify-history");
    draft_publish(&export.draft, out, "list item");
    unique_names_free(&export.lists);
    free_buffers(&export);
}

static uint32_t add_name(Names *names, Text name)
{
    char *normal = normal_name(name);
    uint32_t id = names_add(names, text_of(normal));
    free(normal);
    return id;
}

static void add_plays(void *context, const char *file, Text rows)
{
    Export *export = context;
    Plays *plays = &export->plays;
    size_t earlier = plays->count, left_out = 0;
    for (Text row; rows.length && text_split(&rows, '\n', &row);) {
        Text stamp = next_json_cell(&row, &export->cell);
        int64_t time = 0;
        if (stamp.length && !parse_time(stamp, NULL, &time))
            fail_at(file, 0, "'%.*s' is not a time; is this the right format?", SHOWN(stamp));
        Play play = {play_key(time),
                     add_name(plays->listeners, next_json_cell(&row, &export->cell)), 0};
        Text item = next_item(export, &row);
        if (stamp.length && item.length) {
            play.item = add_name(plays->items, item);
            plays_add(plays, &play, 1);
        } else {
            left_out++;
        }
    }
    if (plays->count == earlier)
        note_at(file, 0, "passed over: it holds no plays of tracks");
    else
        note_nameless(file, 0, left_out);
    plays_end_file(plays);
}

static void import_plays(Writer *out, Files files, const ImportOptions *options, const char *filter)
{
    Export export = {.tracks = options->tracks, .plays = plays_new()};
    visit_json(files, options->reading.encoding, filter, add_plays, &export);
    plays_publish(&export.plays, out, options);
    free_buffers(&export);
}

void import_spotify_history(Writer *out, Files files, const ImportOptions *options)
{
    import_plays(out, files, options, spotify_plays);
}

void import_listenbrainz(Writer *out, Files files, const ImportOptions *options)
{
    import_plays(out, files, options, listenbrainz_plays);
}
