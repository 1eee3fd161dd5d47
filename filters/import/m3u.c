// M3U playlists: a path or address a line, which an #EXTINF:SECONDS,ARTIST - TITLE may precede.
#include "base/memory.h"
#include "base/messages.h"
#include "import/draft.h"
#include "import/formats.h"
#include "import/tracks.h"
#include "tsv/lines.h"

#include <ctype.h>
#include <stdlib.h>

// The two sides of "A - B"; empty where the text has no such form.
typedef struct {
    Text left, right;
} Sides;

typedef struct {
    char *description; // from #EXTINF, or NULL
    char *artist;      // from #EXTART, or NULL
    char *path;
    size_t line;
} Entry;

typedef struct {
    Entry *entries;
    size_t count, capacity;
} Playlist;

// Titles hold dashes far more often than artists do, so cut at the dash nearest to the artist.
static Sides split_at_dash(Text text, bool at_last)
{
    static const char *const dashes[] = {" - ", " \u2013 ", " \u2014 "};
    Sides sides = {text_of(""), text_of("")};
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; at < end && (at_last || !sides.left.length); at++)
        for (size_t i = 0; *at == ' ' && i < LENGTH(dashes); i++)
            if (text_starts_with(text_between(at, end), dashes[i]))
                sides = (Sides){text_trim(text_between(text.bytes, at)),
                                text_trim(text_between(at + strlen(dashes[i]), end))};
    return sides;
}

// The text after the first comma that is not inside an attribute's quotes.
static Text after_comma(Text line)
{
    bool is_quoted = false;
    for (size_t i = 0; i < line.length; i++) {
        is_quoted ^= line.bytes[i] == '"';
        if (line.bytes[i] == ',' && !is_quoted)
            return text_between(line.bytes + i + 1, line.bytes + line.length);
    }
    return text_of("");
}

static void replace(char **string, Text text)
{
    free(*string);
    *string = text_copy(text_trim(text));
}

static char *plain_path(Text line)
{
    char *path = text_holds(line, "://") ? unescaped_address(line, '+') : text_copy(line);
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

// A path, an address or "A - B". Other kinds of playlist start with a heading, a tag or a command.
static bool is_entry(Text line)
{
    if (text_starts_with(line, "TITLE \"") || text_starts_with(line, "FILE \""))
        return false;
    bool has_extension = text_has(line, '.') && isalnum((unsigned char)line.bytes[line.length - 1]);
    return has_extension ||
           (!strchr("<[{", line.bytes[0]) &&
            (text_has(line, '/') || text_has(line, ':') || split_at_dash(line, false).left.length));
}

static Playlist read_playlist(const char *path, const char *encoding)
{
    Playlist playlist = {0};
    Entry entry = {0};
    // A folder may hold both kinds, and the 8 says UTF-8.
    const char *extension = strrchr(path, '.');
    Lines lines =
        lines_open(path, extension && strcasecmp(extension, ".m3u8") == 0 ? NULL : encoding);
    size_t filled_lines = 0;
    for (Text line; lines_next(&lines, &line);) {
        line = text_trim(line);
        filled_lines += line.length > 0;
        if (text_starts_with(line, "#EXTINF:")) {
            replace(&entry.description, after_comma(line));
        } else if (text_starts_with(line, "#EXTART:")) {
            replace(&entry.artist, (Text){line.bytes + 8, line.length - 8});
        } else if (line.length && line.bytes[0] != '#') {
            if (filled_lines == 1 && !is_entry(line)) {
                note_at(lines.file, 0,
                        "passed over: it is no M3U playlist; kin-import regex reads "
                        "other kinds, PLS with '^Title\\d+=(?<artist>.+?) - '");
                break;
            }
            entry.path = plain_path(line);
            entry.line = lines.number;
            playlist.entries =
                grow(playlist.entries, &playlist.capacity, playlist.count + 1, sizeof entry);
            playlist.entries[playlist.count++] = entry;
            entry = (Entry){0};
        }
    }
    lines_close(&lines);
    free(entry.description);
    free(entry.artist);
    return playlist;
}

// The entry's description, or else its file's name.
static Text caption(const Entry *entry)
{
    return entry->description && *entry->description ? text_of(entry->description)
                                                     : file_stem(entry->path);
}

// From the number on, where at most a word and a sign come before it: "A1", "Track 01", "[1]".
static Text from_number(Text name)
{
    size_t word = 0;
    while (isalpha((unsigned char)name.bytes[word]))
        word++;
    word += strspn(name.bytes + word, " #([");
    return word < name.length && is_digit(name.bytes[word])
               ? (Text){name.bytes + word, name.length - word}
               : name;
}

// "3. A - B", "03 A - B", "3 - A - B" and, with a disc, "1-03 A - B" start with a position.
// "50 Cent - B", "311 - B" and "U2 - B" do not, unless the whole playlist counts up.
static Text without_position(const Entry *entry, bool counts_up)
{
    bool is_file_name = caption(entry).bytes != entry->description;
    Text name = counts_up ? from_number(caption(entry)) : caption(entry);
    size_t digits = strspn(name.bytes, "0123456789-"), marks = strspn(name.bytes + digits, ".)] ");
    if (!is_digit(*name.bytes) || marks == 0 || digits + marks >= name.length)
        return name;
    Text rest = {name.bytes + digits + marks, name.length - digits - marks};
    bool is_position = counts_up || (is_file_name && name.bytes[1] == '-');
    Sides sides = split_at_dash(name, false);
    if (sides.left.length < digits + marks && sides.left.length > 0)
        return is_position || digits < 3 ||
                       (is_file_name && split_at_dash(sides.right, false).left.length)
                   ? sides.right
                   : name;
    return is_position || marks > 1 || (*name.bytes == '0' && (digits == 2 || is_file_name)) ? rest
                                                                                             : name;
}

static bool counts_up(const Playlist *playlist)
{
    size_t steps = 0;
    for (size_t i = 1; i < playlist->count; i++)
        steps += strtoul(from_number(caption(&playlist->entries[i])).bytes, NULL, 10) ==
                 strtoul(from_number(caption(&playlist->entries[i - 1])).bytes, NULL, 10) + 1;
    return 2 * steps > playlist->count;
}

static bool is_letter(char byte)
{
    return byte & 0x80 || (unsigned char)((byte | ' ') - 'a') < 26;
}

// A file's name has a track number, and cannot hold all signs: AC/DC becomes AC_DC.
static bool have_same_letters(Text a, Text b)
{
    for (size_t i = 0, k = 0, same = 0;; i++, k++, same++) {
        while (i < a.length && !is_letter(a.bytes[i]))
            i++;
        while (k < b.length && !is_letter(b.bytes[k]))
            k++;
        if (i == a.length || k == b.length)
            return same && i == a.length && k == b.length;
        if ((a.bytes[i] | ' ') != (b.bytes[k] | ' '))
            return false;
    }
}

#define UNPLACED (SIZE_MAX - 1)

// How far down .../Artist/Album/Title a name stands. One that is missing lies between the last two.
static size_t depth_in_path(const char *path, Text name)
{
    if (have_same_letters(file_stem(path), name))
        return SIZE_MAX;
    Text rest = text_of(path), folder;
    for (size_t depth = 0; text_split(&rest, '/', &folder) && rest.length; depth++)
        if (have_same_letters(folder, name))
            return depth;
    return UNPLACED;
}

// Apple Music writes "Title - Artist", which its paths give away.
static bool has_artists_last(const Playlist *playlist)
{
    int64_t votes = 0;
    for (size_t i = 0; i < playlist->count; i++) {
        const Entry *entry = &playlist->entries[i];
        size_t first = depth_in_path(entry->path, split_at_dash(caption(entry), false).left);
        size_t last = depth_in_path(entry->path, split_at_dash(caption(entry), true).right);
        votes += (last < first) - (first < last);
    }
    return votes > 0;
}

// Some programs describe an entry by its title alone, which its file's name repeats. Then the odd
// dash is part of a title, as in "Help! - Remastered".
static bool has_bare_titles(const Playlist *playlist)
{
    int64_t votes = 0;
    for (size_t i = 0; i < playlist->count; i++) {
        const Entry *entry = &playlist->entries[i];
        if (entry->description && split_at_dash(caption(entry), false).left.length)
            votes--;
        else if (entry->description)
            votes += have_same_letters(file_stem(entry->path), caption(entry));
    }
    return votes > 0;
}

static void add_playlist(Draft *draft, Tracks *tracks, const char *path, const char *encoding)
{
    Playlist playlist = read_playlist(path, encoding);
    bool artists_last = has_artists_last(&playlist), is_numbered = counts_up(&playlist);
    bool are_titles = has_bare_titles(&playlist);
    if (artists_last)
        note_at(source_name(path), 0, "read as 'Title - Artist', going by its paths");
    size_t first_nameless = tracks->nameless = 0;
    for (Entry *entry = playlist.entries; playlist.count--; entry++) {
        Text name = artists_last ? caption(entry) : without_position(entry, is_numbered);
        Sides sides = split_at_dash(name, artists_last);
        if (artists_last)
            sides = (Sides){sides.right, sides.left};
        if (are_titles && entry->description && depth_in_path(entry->path, sides.left) >= UNPLACED)
            sides.left.length = 0;
        if (!sides.left.length && entry->artist)
            sides = (Sides){text_of(entry->artist), name};
        Text artist = {0}; // the first, of "A; B"
        text_split(&sides.left, ';', &artist);
        Text item = track_item(tracks, text_trim(artist), sides.right);
        if (item.length)
            draft_entry(draft, item);
        else if (!first_nameless)
            first_nameless = entry->line;
        free(entry->description);
        free(entry->artist);
        free(entry->path);
    }
    note_nameless(tracks->nameless, source_name(path), first_nameless);
    free(playlist.entries);
}

void import_m3u(Writer *out, Files files, const ImportOptions *options)
{
    Draft draft = {0};
    Tracks tracks = {.with_titles = options->tracks};
    UniqueNames lists = {.names = names_new()};
    for (size_t i = 0; i < files.count; i++) {
        draft_list(&draft, list_name(&lists, file_title(files.paths[i])));
        add_playlist(&draft, &tracks, files.paths[i], options->reading.encoding);
    }
    if (draft.rows == 0)
        fail("no entry reads 'Artist - Title'; for paths such as Artist/Album/File, use "
             "kin-import regex '(?<artist>[^/]+)/[^/]+/[^/]+$'");
    draft_publish(&draft, out, playlists_header(&tracks));
}
