// The histories of plays that Spotify and ListenBrainz export.
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "import/draft.h"
#include "import/json.h"
#include "import/plays.h"
#include "import/times.h"

#include <stdlib.h>

// What is made of one file: a line for each play, of its time, listener and item.
typedef struct {
    bool tracks;
    Buffer lines, scratch;
    size_t left_out;
} History;

typedef struct {
    History *history;
    Text time, listener, artist, title;
    bool may_be_answer, is_answer; // of ListenBrainz's API, with the listens inside
} Listen;

static void add_listen(Listen listen)
{
    History *history = listen.history;
    Text item = track_item(&history->scratch, listen.artist, listen.title, history->tracks);
    if (!listen.time.length || !item.length) {
        history->left_out++;
        return;
    }
    add_field(&history->lines, listen.time);
    add_field(&history->lines, listen.listener);
    add_field(&history->lines, item);
    end_fields(&history->lines);
}

static void read_spotify_play(void *history, Text key, JsonValue *play)
{
    // The extended history's keys, then the plain one's.
    static const Text keys[] = {KEY("ts"),
                                KEY("master_metadata_album_artist_name"),
                                KEY("master_metadata_track_name"),
                                KEY("endTime"),
                                KEY("artistName"),
                                KEY("trackName")};
    Text fields[LENGTH(keys)];
    (void)key;
    json_pick(play, keys, LENGTH(keys), fields);
    for (size_t i = 0; i < 3; i++)
        fields[i] = fields[i].length ? fields[i] : fields[i + 3];
    add_listen((Listen){history, .time = fields[0], .listener = text_of(""), .artist = fields[1],
                        .title = fields[2]});
}

static void read_spotify_plays(void *history, Text key, JsonValue *value)
{
    (void)key;
    json_each(value, JSON_ARRAY, read_spotify_play, history);
}

static void read_listen(void *history, Text key, JsonValue *value);

static void read_payload_member(void *history, Text key, JsonValue *value)
{
    if (text_is(key, "listens"))
        json_each(value, JSON_ARRAY, read_listen, history);
}

static void read_listen_member(void *context, Text key, JsonValue *value)
{
    static const Text keys[] = {KEY("artist_name"), KEY("track_name")};
    Listen *listen = context;
    if (text_is(key, "listened_at")) {
        listen->time = json_text(value);
    } else if (text_is(key, "user_name")) {
        listen->listener = json_text(value);
    } else if (text_is(key, "track_metadata")) {
        Text fields[LENGTH(keys)];
        json_pick(value, keys, LENGTH(keys), fields);
        listen->artist = fields[0];
        listen->title = fields[1];
    } else if (text_is(key, "payload") && listen->may_be_answer) {
        json_each(value, JSON_OBJECT, read_payload_member, listen->history);
        listen->is_answer = true;
    }
}

static void read_object(History *history, JsonValue *value, bool may_be_answer)
{
    Listen listen = {history, .listener = text_of(""), .may_be_answer = may_be_answer};
    json_each(value, JSON_OBJECT, read_listen_member, &listen);
    if (!listen.is_answer)
        add_listen(listen);
}

static void read_listen(void *history, Text key, JsonValue *value)
{
    (void)key;
    read_object(history, value, false);
}

// A listen, an array of listens, or an answer of the API.
static void read_listens(void *history, Text key, JsonValue *value)
{
    (void)key;
    if (json_kind(value) == JSON_ARRAY)
        json_each(value, JSON_ARRAY, read_listen, history);
    else
        read_object(history, value, true);
}

static uint32_t add_name(Names *names, Text name)
{
    if (is_plain_name(name))
        return names_add(names, name);
    char *normal = normal_name(name);
    uint32_t id = names_add(names, text_of(normal));
    free(normal);
    return id;
}

static bool keep_plays(void *context, const char *file, void *part)
{
    Plays *plays = context;
    History *history = part;
    Text lines = buffer_text(&history->lines), line, stamp, listener;
    while (lines.length && text_split(&lines, '\n', &line)) {
        text_split(&line, '\t', &stamp);
        text_split(&line, '\t', &listener);
        int64_t time = 0;
        if (!parse_time(stamp, NULL, &time))
            fail_at(file, 0, "'%.*s' is not a time; is this the right format?", SHOWN(stamp));
        Play play = {play_key(time), add_name(plays->listeners, listener),
                     add_name(plays->items, line)};
        plays_add(plays, &play, 1);
    }
    plays_end_file(plays);
    if (history->lines.length)
        note_nameless(file, 0, history->left_out);
    free(history->lines.bytes);
    free(history->scratch.bytes);
    return history->lines.length > 0;
}

static void import_plays(Writer *out, Files files, const ImportOptions *options, JsonVisitor *parse)
{
    Plays plays = plays_new();
    scan_json(files, options->reading.encoding,
              (JsonScan){"plays of tracks", &(History){.tracks = options->tracks}, sizeof(History),
                         parse, keep_plays, .context = &plays});
    plays_publish(&plays, out, options, options->tracks ? "session track" : "session artist");
}

void import_spotify_history(Writer *out, Files files, const ImportOptions *options)
{
    import_plays(out, files, options, read_spotify_plays);
}

void import_listenbrainz(Writer *out, Files files, const ImportOptions *options)
{
    import_plays(out, files, options, read_listens);
}
