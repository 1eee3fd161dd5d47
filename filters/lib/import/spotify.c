// Spotify's playlists: an account's export, or slices of the Million Playlist Dataset.
#include "base/memory.h"
#include "base/messages.h"
#include "import/draft.h"
#include "import/formats.h"
#include "import/json.h"
#include "tsv/numbers.h"

#include <stdlib.h>

typedef struct {
    uint64_t position;
    size_t index;
    Text artist, title;
} Entry;

// What is made of one file: a line for each playlist, of its name and then its items.
typedef struct {
    bool tracks;
    Buffer lines;
    size_t left_out;

    // The playlist that is being read.
    Text id, name;
    Entry *entries;
    size_t count, capacity;
    Buffer scratch;
} Playlists;

typedef struct {
    Draft draft;
    UniqueNames lists;
} Export;

enum { ARTIST, POSITION, TITLE, FIELDS };

static void add_entry(Playlists *playlists, JsonValue *track, const Text *keys)
{
    Text fields[FIELDS] = {0};
    json_pick(track, keys, playlists->tracks ? FIELDS : TITLE, fields);
    Entry entry = {0, playlists->count, fields[ARTIST], fields[TITLE]};
    if (!parse_count(fields[POSITION], &entry.position))
        entry.position = 0;
    playlists->entries =
        grow(playlists->entries, &playlists->capacity, playlists->count + 1, sizeof entry);
    playlists->entries[playlists->count++] = entry;
}

static void read_dataset_track(void *playlists, Text key, JsonValue *track)
{
    static const Text keys[] = {KEY("artist_name"), KEY("pos"), KEY("track_name")};
    (void)key;
    add_entry(playlists, track, keys);
}

// `track` is null for episodes and local files.
static void read_item_member(void *playlists, Text key, JsonValue *value)
{
    static const Text keys[] = {KEY("artistName"), KEY("pos"), KEY("trackName")};
    if (text_is(key, "track"))
        add_entry(playlists, value, keys);
}

static void read_account_item(void *playlists, Text key, JsonValue *item)
{
    (void)key;
    json_each(item, JSON_OBJECT, read_item_member, playlists);
}

static void read_playlist_member(void *context, Text key, JsonValue *value)
{
    Playlists *playlists = context;
    if (text_is(key, "pid"))
        playlists->id = json_text(value);
    else if (text_is(key, "name"))
        playlists->name = json_text(value);
    else if (text_is(key, "tracks"))
        json_each(value, JSON_ARRAY, read_dataset_track, playlists);
    else if (text_is(key, "items"))
        json_each(value, JSON_ARRAY, read_account_item, playlists);
}

static int by_position(const void *first, const void *second)
{
    const Entry *a = first, *b = second;
    if (a->position != b->position)
        return a->position < b->position ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void read_playlist(void *context, Text key, JsonValue *playlist)
{
    Playlists *playlists = context;
    (void)key;
    if (json_kind(playlist) != JSON_OBJECT)
        json_refuse(playlist, "this is not a playlist; is the file one of Spotify's?");
    playlists->id = playlists->name = text_of("");
    playlists->count = 0;
    json_each(playlist, JSON_OBJECT, read_playlist_member, playlists);

    Entry *entries = playlists->entries;
    for (size_t i = 1; i < playlists->count; i++)
        if (entries[i].position < entries[i - 1].position)
            qsort(entries, playlists->count, sizeof *entries, by_position);
    add_field(&playlists->lines, playlists->id.length ? playlists->id : playlists->name);
    for (size_t i = 0; i < playlists->count; i++) {
        Text item =
            track_item(&playlists->scratch, entries[i].artist, entries[i].title, playlists->tracks);
        if (item.length)
            add_field(&playlists->lines, item);
        else
            playlists->left_out++;
    }
    end_fields(&playlists->lines);
}

static void read_file_member(void *playlists, Text key, JsonValue *value)
{
    if (text_is(key, "playlists"))
        json_each(value, JSON_ARRAY, read_playlist, playlists);
}

static void read_value(void *playlists, Text key, JsonValue *value)
{
    (void)key;
    json_each(value, JSON_OBJECT, read_file_member, playlists);
}

static bool keep_playlists(void *context, const char *file, void *part)
{
    Export *export = context;
    Playlists *playlists = part;
    Text lines = buffer_text(&playlists->lines), line, field;
    while (lines.length && text_split(&lines, '\n', &line)) {
        text_split(&line, '\t', &field);
        draft_list(&export->draft, list_name(&export->lists, field));
        while (text_split(&line, '\t', &field))
            draft_entry(&export->draft, field);
    }
    note_nameless(file, 0, playlists->left_out);
    free(playlists->lines.bytes);
    free(playlists->entries);
    free(playlists->scratch.bytes);
    return playlists->lines.length > 0;
}

void import_spotify(Writer *out, Files files, const ImportOptions *options)
{
    Export export = {.lists.names = names_new()};
    scan_json(files, options->reading.encoding,
              (JsonScan){"playlists", &(Playlists){.tracks = options->tracks}, sizeof(Playlists),
                         read_value, keep_playlists, &export});
    if (export.draft.rows == 0)
        fail("the input holds no playlist with a track; for a streaming history, use "
             "spotify-history");
    draft_publish(&export.draft, out, "list item");
    unique_names_free(&export.lists);
}
