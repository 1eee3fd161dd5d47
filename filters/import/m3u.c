// M3U playlists: a path or address a line, which an #EXTINF:SECONDS,ARTIST - TITLE may precede.
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "import/draft.h"
#include "import/formats.h"
#include "tables/table.h"
#include "tsv/lines.h"

#include <stdlib.h>
#include <strings.h>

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

// A path with forward slashes, and with the %20s of an address undone.
static char *plain_path(Text line)
{
    char *path = text_copy(line), *out = path;
    bool is_address = strstr(path, "://");
    for (const char *at = path; *at; at++) {
        if (is_address && at[0] == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2) {
            *out++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *out++ = (char)(*at == '\\' ? '/' : *at);
        }
    }
    *out = '\0';
    if (!is_utf8(text_of(path)))
        replace(&path, line);
    return path;
}

static Playlist read_playlist(const char *path, const char *encoding)
{
    Playlist playlist = {0};
    Entry entry = {0};
    // A folder may hold both kinds, and the 8 says UTF-8.
    const char *extension = strrchr(path, '.');
    Lines lines =
        lines_open(path, extension && strcasecmp(extension, ".m3u8") == 0 ? NULL : encoding);
    for (Text line; lines_next(&lines, &line);) {
        line = text_trim(line);
        if (text_starts_with(line, "#EXTINF:")) {
            replace(&entry.description, after_comma(line));
        } else if (text_starts_with(line, "#EXTART:")) {
            replace(&entry.artist, (Text){line.bytes + 8, line.length - 8});
        } else if (line.length && line.bytes[0] != '#') {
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

// "03 - A - B", "03. A - B" and "03 A - B" are numbered; "50 Cent - B" and "311 - B" are not.
static Text without_track_number(Text name)
{
    size_t digits = 0;
    while (digits < name.length && name.bytes[digits] >= '0' && name.bytes[digits] <= '9')
        digits++;
    Text rest = {name.bytes + digits, name.length - digits};
    Sides sides = split_at_dash(name, false);
    if (digits == 0 || digits > 3)
        return name;
    if (sides.left.length == digits)
        return digits < 3 || split_at_dash(sides.right, false).left.length ? sides.right : name;
    if (text_starts_with(rest, ". ") || (name.bytes[0] == '0' && text_starts_with(rest, " ")))
        return text_trim((Text){rest.bytes + 1, rest.length - 1});
    return name;
}

static Text caption(const Entry *entry)
{
    if (entry->description && *entry->description)
        return text_of(entry->description);
    return without_track_number(file_stem(entry->path));
}

// How deep in the path a folder of this name lies, or SIZE_MAX.
static size_t folder_depth(const char *path, Text name)
{
    Text rest = text_of(path), folder;
    for (size_t depth = 0; name.length && text_split(&rest, '/', &folder) && rest.length; depth++)
        if (text_equal(folder, name))
            return depth;
    return SIZE_MAX;
}

// Apple Music writes "Title - Artist". Its paths, .../Artist/Album/File, give that away.
static bool has_artists_last(const Playlist *playlist)
{
    int64_t votes = 0;
    for (size_t i = 0; i < playlist->count; i++) {
        const Entry *entry = &playlist->entries[i];
        size_t first = folder_depth(entry->path, split_at_dash(caption(entry), false).left);
        size_t last = folder_depth(entry->path, split_at_dash(caption(entry), true).right);
        votes += (last < first) - (first < last);
    }
    return votes > 0;
}

static Text entry_item(const Entry *entry, bool artists_last, bool tracks, Buffer *scratch)
{
    Sides sides = split_at_dash(caption(entry), artists_last);
    Text artist = artists_last ? sides.right : sides.left;
    Text title = artists_last ? sides.left : sides.right;
    if (!artist.length && entry->artist) {
        artist = text_of(entry->artist);
        title = caption(entry);
    }
    return track_item(scratch, artist, title, tracks);
}

static void add_playlist(Draft *draft, const char *path, const ImportOptions *options)
{
    Playlist playlist = read_playlist(path, options->reading.encoding);
    bool artists_last = has_artists_last(&playlist);
    if (artists_last)
        note_at(source_name(path), 0, "read as 'Title - Artist', going by its folders' names");
    Buffer scratch = {0};
    size_t left_out = 0, first_line = 0;
    for (Entry *entry = playlist.entries; playlist.count--; entry++) {
        Text item = entry_item(entry, artists_last, options->tracks, &scratch);
        if (item.length)
            draft_entry(draft, item);
        else if (left_out++ == 0)
            first_line = entry->line;
        free(entry->description);
        free(entry->artist);
        free(entry->path);
    }
    note_nameless(source_name(path), first_line, left_out);
    free(scratch.bytes);
    free(playlist.entries);
}

void import_m3u(Writer *out, Files files, const ImportOptions *options)
{
    Draft draft = {0};
    UniqueNames lists = {.names = names_new()};
    for (size_t i = 0; i < files.count; i++) {
        draft_list(&draft, list_name(&lists, file_title(files.paths[i])));
        add_playlist(&draft, files.paths[i], options);
    }
    unique_names_free(&lists);
    if (draft.rows == 0)
        fail("no entry reads 'Artist - Title'; for paths such as Artist/Album/File, use "
             "kin-import regex '(?<artist>[^/]+)/[^/]+/[^/]+$'");
    draft_publish(&draft, out, options->tracks ? "playlist track" : "playlist artist");
}
