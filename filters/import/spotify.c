// Spotify's playlists: an account's export, or slices of the Million Playlist Dataset.
#include "base/memory.h"
#include "base/messages.h"
#include "base/sort.h"
#include "base/unicode.h"
#include "import/draft.h"
#include "import/formats.h"
#include "import/json.h"
#include "import/tracks.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum { ARTIST, TITLE, POSITION, LOCAL_URI, SLOTS };

// Words, as sort_records() wants them.
typedef struct {
    uint64_t position;
    Text slots[SLOTS];
} Entry;

// What is made of one file.
typedef struct {
    Tracks tracks;
    Names *items;      // shared by all
    Buffer names;      // of the playlists, each followed by a tab
    size_t first_list; // its place among the playlists of all files
    // Numbers take a fraction of the text's memory: a playlist's items, then NO_NAME, and so on.
    uint32_t *ids;
    size_t id_count, id_capacity;
    Entry *entries; // of the playlist that is being read
    size_t count, capacity;
} Playlists;

typedef struct {
    UniqueNames names; // of all playlists, in order
    Playlists *files;
    size_t count, capacity;
    Tracks tracks; // of all
} Export;

static void read_entry(void *context, JsonValue *value)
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
    Entry entry = {0};
    json_pick(value, fields, entry.slots, NULL);
    if (entry.slots[POSITION].length)
        parse_count(entry.slots[POSITION], &entry.position);
    playlists->entries =
        grow(playlists->entries, &playlists->capacity, playlists->count + 1, sizeof entry);
    playlists->entries[playlists->count++] = entry;
}

// A new string: a part, from 0, of spotify:local:ARTIST:ALBUM:TITLE:SECONDS.
static char *uri_part(Text uri, int index)
{
    Text part = text_of("");
    for (; index >= 0; index--)
        if (!text_split(&uri, ':', &part))
            return text_copy(text_of(""));
    return unescaped_address(part, ' ');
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

static void read_playlist(void *context, JsonValue *playlist)
{
    enum { ID, NAME };
    static const JsonField fields[] = {{KEY("pid"), ID},
                                       {KEY("name"), NAME},
                                       {KEY("tracks"), .each = read_entry},
                                       {KEY("items"), .each = read_entry},
                                       {0}};
    Playlists *playlists = context;
    Text names[] = {text_of(""), text_of("")};
    if (*playlist->start != '{')
        json_fail(playlist->source, playlist->start,
                  "this is not a playlist; is the file one of Spotify's?");
    playlists->count = 0;
    json_pick(playlist, fields, names, playlists);

    Entry *entries = playlists->entries;
    sort_records((uint64_t *)entries, playlists->count, sizeof(Entry) / sizeof(uint64_t),
                 UINT64_MAX);
    playlists->ids = grow(playlists->ids, &playlists->id_capacity,
                          playlists->id_count + playlists->count + 1, sizeof(uint32_t));
    char *name = normal_name(names[names[ID].length ? ID : NAME]);
    buffer_add(&playlists->names, text_of(name));
    buffer_add(&playlists->names, text_of("\t"));
    free(name);
    for (size_t i = 0; i < playlists->count; i++) {
        Text item = entry_item(&playlists->tracks, entries[i].slots);
        if (item.length)
            playlists->ids[playlists->id_count++] = names_add(playlists->items, item);
    }
    playlists->ids[playlists->id_count++] = NO_NAME;
}

static void read_value(void *playlists, JsonValue *value)
{
    static const JsonField fields[] = {{KEY("playlists"), .each = read_playlist}, {0}};
    json_pick(value, fields, NULL, playlists);
}

static bool keep_playlists(void *context, const char *file, void *part)
{
    Export *export = context;
    Playlists *playlists = part;
    playlists->first_list = names_count(export->names.names);
    export->files = grow(export->files, &export->capacity, export->count + 1, sizeof *playlists);
    export->files[export->count++] = *playlists;
    for (Text names = buffer_text(&playlists->names), name;
         names.length && text_split(&names, '\t', &name);)
        list_name(&export->names, name);
    note_nameless(playlists->tracks.nameless, file, 0);
    export->tracks.count += playlists->tracks.count;
    export->tracks.repeats += playlists->tracks.repeats;
    free(playlists->names.bytes);
    free(playlists->entries);
    free(playlists->tracks.latest.bytes);
    return playlists->id_count > 0;
}

static void write_file(void *context, size_t file, Writer *part)
{
    const Export *export = context;
    const Playlists *playlists = &export->files[file];
    Draft draft = {0};
    for (size_t i = 0, list = playlists->first_list; i < playlists->id_count; i++, list++) {
        Text row[2] = {names_get(export->names.names, list)};
        for (; playlists->ids[i] != NO_NAME; i++) {
            row[1] = names_get(playlists->items, playlists->ids[i]);
            draft_row(&draft, row, 2);
        }
    }
    draft_publish(&draft, part, NULL);
    free(playlists->ids);
}

void import_spotify(Writer *out, Files files, const ImportOptions *options)
{
    Export export = {.names.names = names_new(), .tracks.with_titles = options->tracks};
    Playlists blank = {export.tracks, .items = names_new()};
    scan_json(files, options->reading.encoding,
              (JsonScan){"playlists", &blank, sizeof blank, read_value, keep_playlists, &export});
    if (export.tracks.count == 0)
        fail("the input holds no playlist with a track; for a streaming history, use "
             "spotify-history");
    write_header(out, playlists_header(&export.tracks));
    write_in_parallel(out, export.count, write_file, &export);
}
