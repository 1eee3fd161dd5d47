// The histories of plays that Spotify and ListenBrainz export.
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "import/json.h"
#include "import/plays.h"
#include "import/times.h"
#include "import/tracks.h"
#include "tsv/numbers.h"

#include <stdlib.h>

// Few artists' tracks are longer on average, and few podcasts' episodes shorter.
enum { EPISODE_LENGTH = 15 * MINUTE };

enum { TIME, LISTENER, ARTIST, TITLE, FIRST_ARTIST, MATCHED_ARTIST, PLAYED, PLAIN_PLAYED, SLOTS };

// A play that may be a podcast's episode.
typedef struct {
    size_t play, artist;
    double length;
} Stream;

// What is made of one file, or a piece of one.
typedef struct {
    const Plays *all; // for its names
    int64_t min_play;
    Tracks tracks;
    Play *plays;
    Stream *streams;
    Names *artists; // of the streams
    size_t count, capacity, stream_count, stream_capacity, left_out[OMISSIONS];
} History;

static uint32_t add_name(Names *names, Text name)
{
    if (is_plain_name(name))
        return names_add(names, name.length ? name : text_of(""));
    char *normal = normal_name(name);
    uint32_t id = names_add(names, text_of(normal));
    free(normal);
    return id;
}

static bool add_play(History *history, const Text *slots, const JsonValue *place)
{
    Text item = track_item(&history->tracks, slots[TIME].length ? slots[ARTIST] : text_of(""),
                           slots[TITLE]);
    int64_t time = 0;
    if (!item.length)
        return false;
    if (!parse_time(slots[TIME], NULL, &time))
        json_fail(place->source, place->start, "cannot read this play's time; check the format");
    history->plays = grow(history->plays, &history->capacity, history->count + 1, sizeof(Play));
    history->plays[history->count++] =
        (Play){play_key(time), add_name(history->all->listeners, slots[LISTENER]),
               add_name(history->all->items, item)};
    return true;
}

static void read_spotify_play(void *context, JsonValue *play)
{
    // The extended history's keys, then the plain one's.
    static const JsonField fields[] = {{KEY("ts"), TIME},
                                       {KEY("ms_played"), PLAYED},
                                       {KEY("master_metadata_album_artist_name"), ARTIST},
                                       {KEY("master_metadata_track_name"), TITLE},
                                       {KEY("endTime"), TIME},
                                       {KEY("msPlayed"), PLAIN_PLAYED},
                                       {KEY("artistName"), ARTIST},
                                       {KEY("trackName"), TITLE},
                                       {0}};
    History *history = context;
    Text slots[SLOTS] = {0};
    json_pick(play, fields, slots, NULL);
    bool is_plain = slots[PLAIN_PLAYED].length;
    Text played = slots[is_plain ? PLAIN_PLAYED : PLAYED];
    double length = 0;
    if (played.length && parse_number(played, '.', &length) && length < (double)history->min_play) {
        history->left_out[SKIPPED]++;
    } else if (add_play(history, slots, play) && is_plain) {
        history->artists = history->artists ? history->artists : names_new();
        history->streams = grow(history->streams, &history->stream_capacity,
                                history->stream_count + 1, sizeof(Stream));
        history->streams[history->stream_count++] =
            (Stream){history->count - 1, names_add(history->artists, slots[ARTIST]), length};
    }
}

static void read_spotify_plays(void *history, JsonValue *value)
{
    json_each(value, '[', read_spotify_play, history);
}

static JsonVisitor read_listen, read_listens;

// A joint credit is one text, "A, B" or "A feat. B". Its artists are listed apart if the player
// sent them so, or if MusicBrainz knows the track.
static const JsonField added_fields[] = {{KEY("artist_names"), FIRST_ARTIST}, {0}};
static const JsonField credit_fields[] = {{KEY("artist_credit_name"), MATCHED_ARTIST}, {0}};
static const JsonField match_fields[] = {{KEY("artists"), .inner = credit_fields}, {0}};
static const JsonField track_fields[] = {{KEY("artist_name"), ARTIST},
                                         {KEY("track_name"), TITLE},
                                         {KEY("additional_info"), .inner = added_fields},
                                         {KEY("mbid_mapping"), .inner = match_fields},
                                         {0}};
static const JsonField payload_fields[] = {{KEY("listens"), .each = read_listen}, {0}};
// Of an answer of the API, and from the second on, of a listen.
static const JsonField answer_fields[] = {{KEY("payload"), .inner = payload_fields},
                                          {KEY("listened_at"), TIME},
                                          {KEY("timestamp"), TIME}, // in the public dumps
                                          {KEY("user_name"), LISTENER},
                                          {KEY("track_metadata"), .inner = track_fields},
                                          {0}};

static void add_listen(History *history, JsonValue *listen, const JsonField *fields)
{
    Text slots[SLOTS] = {0}, *artist = &slots[ARTIST];
    size_t count = history->count;
    json_pick(listen, fields, slots, history);
    Text matched = slots[MATCHED_ARTIST];
    if (slots[FIRST_ARTIST].length)
        *artist = slots[FIRST_ARTIST];
    else if (matched.length && matched.length < artist->length &&
             text_equal(matched, (Text){artist->bytes, matched.length})) // a match can be wrong
        *artist = matched;
    if (history->count == count)
        add_play(history, slots, listen);
}

static void read_listen(void *history, JsonValue *listen)
{
    add_listen(history, listen, answer_fields + 1);
}

static void read_listens(void *history, JsonValue *value)
{
    if (*value->start == '[')
        json_each(value, '[', read_listen, history);
    else
        add_listen(history, value, answer_fields);
}

// Until Spotify named its plain histories StreamingHistory_music, they held podcasts too, with the
// show as the artist. Only their length tells them apart.
static void drop_podcasts(History *history, const char *file)
{
    if (!history->artists || strstr(file, "StreamingHistory_music"))
        return;
    double *excess = allocate(names_count(history->artists), sizeof *excess);
    const Stream *stream = history->streams, *end = stream + history->stream_count;
    for (const Stream *each = stream; each < end; each++)
        excess[each->artist] += each->length - EPISODE_LENGTH;
    Text show = {0};
    size_t kept = 0;
    for (size_t i = 0; i < history->count; i++) {
        size_t artist = stream < end && stream->play == i ? stream++->artist : NO_NAME;
        if (artist != NO_NAME && excess[artist] > 0)
            show = names_get(history->artists, artist);
        else
            history->plays[kept++] = history->plays[i];
    }
    if (show.length)
        note_at(file, 0, "left out %zu play%s of podcasts such as '%.*s', going by their length",
                history->count - kept, plural(history->count - kept), SHOWN(show));
    history->count = kept;
    free(excess);
}

static bool keep_plays(void *plays, const char *file, void *part)
{
    History *history = part;
    bool holds_some = history->count > 0 || history->left_out[SKIPPED] > 0;
    drop_podcasts(history, file);
    history->left_out[NAMELESS] = holds_some ? history->tracks.nameless : 0;
    plays_add(plays, file, history->plays, history->count, history->left_out);
    names_free(history->artists);
    free(history->streams);
    free(history->plays);
    free(history->tracks.latest.bytes);
    return holds_some;
}

static void import_plays(Writer *out, Files files, const ImportOptions *options, JsonVisitor *parse)
{
    Plays plays = plays_new();
    // Spotify's plain history leaves off the seconds that its extended one has.
    plays.precision = parse == read_spotify_plays ? MINUTE : plays.precision;
    History blank = {&plays, options->min_play, .tracks.with_titles = options->tracks};
    scan_json(files, options->reading.encoding,
              (JsonScan){"plays of tracks", &blank, sizeof blank, parse, keep_plays, &plays});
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
