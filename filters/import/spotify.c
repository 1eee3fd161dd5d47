// Spotify's playlists: an account's export, or slices of the Million Playlist Dataset.
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "import/draft.h"
#include "import/formats.h"
#include "import/json.h"
#include "import/tracks.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum { ARTIST, TITLE, POSITION, LOCAL_URI, SLOTS };

typedef struct {
    Text slots[SLOTS];
    uint64_t position;
    size_t index;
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
    Tracks tracks;
    Names *items; // shared by all
    ItemIds lists;
    Buffer names; // of the playlists, each followed by a tab

    // The playlist that is being read.
    Entry *entries;
    size_t count, capacity;
} Playlists;

typedef struct {
    UniqueNames names; // of all playlists, in order
    Names *items;
    ItemIds *files;
    size_t file_count, capacity;
    Tracks tracks; // of all
} Export;

static void add_id(ItemIds *lists, uint32_t id)
{
    lists->ids = grow(lists->ids, &lists->capacity, lists->count + 1, sizeof id);
    lists->ids[lists->count++] = id;
}

static void read_entry(void *context, Text key, JsonValue *value)
{
    static const JsonField track[] = {{KEY("artistName"), ARTIST}, {KEY("trackName"), TITLE}, {0}};
    static const JsonField local[] = {{KEY("uri"), LOCAL_URI}, {0}};
    // The dataset's keys, then an account's.
    static const JsonField fields[] = {{KEY("pos"), POSITION},
                                       {KEY("artist_name"), ARTIST},
                                       {KEY("track_name"), TITLE},
                                       {KEY("track"), .inner = track},
                                       {KEY("localTrack"), .inner = local},
                                       {0}};
    Playlists *playlists = context;
    Entry entry = {.index = playlists->count};
    (void)key;
    json_pick(value, fields, entry.slots, NULL);
    if (!entry.slots[POSITION].length || !parse_count(entry.slots[POSITION], &entry.position))
        entry.position = 0;
    playlists->entries =
        grow(playlists->entries, &playlists->capacity, playlists->count + 1, sizeof entry);
    playlists->entries[playlists->count++] = entry;
}

// A new string: a part, from 0, of spotify:local:ARTIST:ALBUM:TITLE:SECONDS, where + is a space.
static char *uri_part(Text uri, int index)
{
    Text part = text_of("");
    for (; index >= 0; index--)
        if (!text_split(&uri, ':', &part))
            return text_copy(text_of(""));
    char *spaced = text_copy(part);
    for (char *plus = spaced; (plus = strchr(plus, '+'));)
        *plus = ' ';
    char *plain = unescaped_address(text_of(spaced));
    free(spaced);
    return plain;
}

static Text entry_item(Tracks *tracks, const Text *slots)
{
    if (!slots[LOCAL_URI].length)
        return track_item(tracks, slots[ARTIST], slots[TITLE]);
    char *artist = uri_part(slots[LOCAL_URI], 2), *title = uri_part(slots[LOCAL_URI], 4);
    Text item = track_item(tracks, text_trim(text_of(artist)), text_trim(text_of(title)));
    free(artist);
    free(title);
    return item;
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
    enum { ID, NAME };
    static const JsonField fields[] = {{KEY("pid"), ID},
                                       {KEY("name"), NAME},
                                       {KEY("tracks"), .each = read_entry},
                                       {KEY("items"), .each = read_entry},
                                       {0}};
    Playlists *playlists = context;
    Text names[] = {text_of(""), text_of("")};
    (void)key;
    if (*playlist->start != '{')
        json_fail(playlist->source, playlist->start,
                  "this is not a playlist; is the file one of Spotify's?");
    playlists->count = 0;
    json_pick(playlist, fields, names, playlists);

    Entry *entries = playlists->entries;
    for (size_t i = 1; i < playlists->count; i++)
        if (entries[i].position < entries[i - 1].position)
            qsort(entries, playlists->count, sizeof *entries, by_position);
    char *name = normal_name(names[names[ID].length ? ID : NAME]);
    buffer_add(&playlists->names, text_of(name));
    buffer_add(&playlists->names, text_of("\t"));
    free(name);
    for (size_t i = 0; i < playlists->count; i++) {
        Text item = entry_item(&playlists->tracks, entries[i].slots);
        if (item.length)
            add_id(&playlists->lists, names_add(playlists->items, item));
    }
    add_id(&playlists->lists, NO_NAME);
}

static void read_value(void *playlists, Text key, JsonValue *value)
{
    static const JsonField fields[] = {{KEY("playlists"), .each = read_playlist}, {0}};
    (void)key;
    json_pick(value, fields, NULL, playlists);
}

static bool keep_playlists(void *context, const char *file, void *part)
{
    Export *export = context;
    Playlists *playlists = part;
    playlists->lists.first_list = names_count(export->names.names);
    export->files = grow(export->files, &export->capacity, export->file_count + 1, sizeof(ItemIds));
    export->files[export->file_count++] = playlists->lists;
    for (Text names = buffer_text(&playlists->names), name;
         names.length && text_split(&names, '\t', &name);)
        list_name(&export->names, name);
    note_nameless(playlists->tracks.nameless, file, 0);
    export->tracks.count += playlists->tracks.count;
    export->tracks.repeats += playlists->tracks.repeats;
    free(playlists->names.bytes);
    free(playlists->entries);
    free(playlists->tracks.latest.bytes);
    return playlists->lists.count > 0;
}

static void write_file(void *context, size_t file, Writer *part)
{
    const Export *export = context;
    ItemIds lists = export->files[file];
    Draft draft = {0};
    for (size_t i = 0, list = lists.first_list; i < lists.count; i++)
        if (lists.ids[i] == NO_NAME)
            list++;
        else
            draft_row(&draft,
                      (Text[]){names_get(export->names.names, list),
                               names_get(export->items, lists.ids[i])},
                      2);
    draft_publish(&draft, part, NULL);
    free(lists.ids);
}

void import_spotify(Writer *out, Files files, const ImportOptions *options)
{
    Export export = {
        .names.names = names_new(), .items = names_new(), .tracks.with_titles = options->tracks};
    scan_json(files, options->reading.encoding,
              (JsonScan){"playlists", &(Playlists){export.tracks, .items = export.items},
                         sizeof(Playlists), read_value, keep_playlists, .context = &export});
    if (names_count(export.items) == 0)
        fail("the input holds no playlist with a track; for a streaming history, use "
             "spotify-history");
    write_header(out, playlists_header(&export.tracks));
    write_in_parallel(out, export.file_count, write_file, &export);
    unique_names_free(&export.names);
    names_free(export.items);
    free(export.files);
}
