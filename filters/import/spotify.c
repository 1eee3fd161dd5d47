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

// Playlists as numbers, which take a fraction of their text's memory: the ids of a playlist's
// items, then NO_NAME, and so on.
typedef struct {
    uint32_t *ids;
    size_t count, capacity;
    size_t first_list; // its place among the playlists of all files
} ItemIds;

// What is made of one file.
typedef struct {
    bool tracks;
    Names *items; // shared by all
    ItemIds lists;
    Buffer names; // of the playlists, each followed by a tab
    size_t left_out;

    // The playlist that is being read.
    Text id, name;
    Entry *entries;
    size_t count, capacity;
    Buffer item_names, scratch;
} Playlists;

typedef struct {
    UniqueNames names; // of all playlists, in order
    Names *items;
    ItemIds *files;
    size_t file_count;
} Export;

static uint32_t *add_ids(ItemIds *lists, size_t count)
{
    lists->ids = grow(lists->ids, &lists->capacity, lists->count += count, sizeof *lists->ids);
    return lists->ids + lists->count - count;
}

// Each name is followed by a tab. Finding many at once hides the cache misses.
static void add_items(ItemIds *lists, Names *items, Buffer *names)
{
    memset(buffer_room(names, NAME_PADDING), 0, NAME_PADDING);
    for (Text rest = buffer_text(names), batch[NAME_BATCH]; rest.length;) {
        size_t count = 0;
        while (count < NAME_BATCH && rest.length)
            text_split(&rest, '\t', &batch[count++]);
        uint32_t *ids = add_ids(lists, count);
        names_find_padded(items, batch, count, ids);
        for (size_t i = 0; i < count; i++)
            ids[i] = ids[i] == NO_NAME ? names_add(items, batch[i]) : ids[i];
    }
    names->length = 0;
}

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
    add_field(&playlists->names, playlists->id.length ? playlists->id : playlists->name);
    for (size_t i = 0; i < playlists->count; i++) {
        Text item =
            track_item(&playlists->scratch, entries[i].artist, entries[i].title, playlists->tracks);
        if (item.length)
            add_field(&playlists->item_names, item);
        else
            playlists->left_out++;
    }
    add_items(&playlists->lists, playlists->items, &playlists->item_names);
    *add_ids(&playlists->lists, 1) = NO_NAME;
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
    playlists->lists.first_list = names_count(export->names.names);
    export->files[export->file_count++] = playlists->lists;
    for (Text names = buffer_text(&playlists->names), name;
         names.length && text_split(&names, '\t', &name);)
        list_name(&export->names, name);
    note_nameless(file, 0, playlists->left_out);
    free(playlists->names.bytes);
    free(playlists->entries);
    free(playlists->item_names.bytes);
    free(playlists->scratch.bytes);
    return playlists->lists.count > 0;
}

static void write_file(void *context, size_t file, Writer *part)
{
    const Export *export = context;
    ItemIds lists = export->files[file];
    Draft draft = {0};
    for (size_t i = 0, list = lists.first_list; i < lists.count; i++) {
        if (i == 0 || lists.ids[i - 1] == NO_NAME)
            draft_list(&draft, names_get(export->names.names, list++));
        if (lists.ids[i] != NO_NAME)
            draft_entry(&draft, names_get(export->items, lists.ids[i]));
    }
    draft_publish(&draft, part, NULL);
    free(lists.ids);
}

void import_spotify(Writer *out, Files files, const ImportOptions *options)
{
    Export export = {.names.names = names_new(),
                     .items = names_new(),
                     .files = allocate(files.count, sizeof(ItemIds))};
    scan_json(files, options->reading.encoding,
              (JsonScan){"playlists", &(Playlists){options->tracks, .items = export.items},
                         sizeof(Playlists), read_value, keep_playlists, .context = &export});
    if (names_count(export.items) == 0)
        fail("the input holds no playlist with a track; for a streaming history, use "
             "spotify-history");
    write_header(out, options->tracks ? "playlist track" : "playlist artist");
    write_in_parallel(out, export.file_count, write_file, &export);
    unique_names_free(&export.names);
    names_free(export.items);
    free(export.files);
}
