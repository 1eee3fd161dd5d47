// Converts a folder of the Yes.com data set. usage: yes playlists|genres FOLDER
#include "base/memory.h"
#include "base/messages.h"
#include "base/names.h"
#include "tsv/lines.h"
#include "tsv/numbers.h"
#include "tsv/source.h"
#include "tsv/writer.h"

#include <stdlib.h>

// An artist's genre is the one with a tag on most of its songs; a tie goes to the earlier, so
// the broad ones come last. This choice of tags is model-labelled.
static const struct {
    const char *name, *tags[4];
} genres[] = {
    {"Christian", {"christian", "contemporary christian", "gospel", "worship"}},
    {"Reggae", {"reggae"}},
    {"Latin", {"latin", "spanish"}},
    {"Country", {"country", "classic country", "modern country"}},
    {"Rap", {"rap", "hip-hop", "hip hop"}},
    {"Jazz", {"jazz", "smooth jazz"}},
    {"Metal", {"metal", "heavy metal", "nu metal"}},
    {"Punk", {"punk", "punk rock"}},
    {"R&B", {"rnb", "r&b", "soul"}},
    {"Folk", {"folk", "americana"}},
    {"Indie", {"indie", "indie rock"}},
    {"Electronic", {"electronic"}},
    {"Rock", {"classic rock", "hard rock", "alternative rock"}},
    {"Blues", {"blues"}},
    {"Pop", {"pop"}},
};

enum { GENRES = LENGTH(genres), HEAD_LINES = 2 };

// What the lines of a file stand for, by their number from 0.
typedef struct {
    uint32_t *values;
    size_t count, capacity;
} Index;

static Lines open_part(const char *folder, const char *name)
{
    return lines_open(format_string("%s/%s", folder, name), NULL);
}

// Takes the number that starts a line, which must be the next, and returns the rest.
static Text add_numbered(Index *index, const Lines *lines, Text line, char separator)
{
    Text cell = {0};
    uint64_t number = 0;
    if (!text_split(&line, separator, &cell) || !parse_count(cell, &number) ||
        number != index->count || !line.length)
        fail_at(lines->file, lines->number, "expected entry %zu; is the file whole?", index->count);
    index->values = grow(index->values, &index->capacity, ++index->count, sizeof *index->values);
    return line;
}

// Takes the next of a line's numbers, and looks it up.
static bool next_value(const Index *index, const Lines *lines, Text *line, uint32_t *value)
{
    Text word = {0};
    uint64_t number = 0;
    if (!line->length || !text_split(line, ' ', &word) || text_is(word, "#"))
        return false;
    if (!parse_count(word, &number) || number >= index->count)
        fail_at(lines->file, lines->number, "'%.*s' is no known id; are the files of one set?",
                SHOWN(word));
    *value = index->values[number];
    return true;
}

// The crawl left "\/" and "&amp;" in names, and "-" for an unknown artist.
static uint32_t add_artist(Names *artists, Text escaped)
{
    Buffer name = {0};
    for (size_t i = 0; i < escaped.length; i++) {
        Text rest = {escaped.bytes + i, escaped.length - i};
        if (!text_starts_with(rest, "\\/"))
            buffer_add(&name, (Text){rest.bytes, 1});
        i += text_starts_with(rest, "&amp;") ? strlen("amp;") : 0;
    }
    Text plain = text_trim(buffer_text(&name));
    uint32_t id = plain.length == 0 || text_is(plain, "-") ? NO_NAME : names_add(artists, plain);
    free(name.bytes);
    return id;
}

static Index read_artists_of_songs(const char *folder, Names *artists)
{
    Index index = {0};
    Lines lines = open_part(folder, "song_hash.txt");
    for (Text line, title; lines_next(&lines, &line);) {
        line = add_numbered(&index, &lines, line, '\t');
        text_split(&line, '\t', &title);
        index.values[index.count - 1] = add_artist(artists, line);
    }
    if (!index.values)
        fail_at(lines.file, 0, "it holds no song; is the file whole?");
    lines_close(&lines);
    return index;
}

static uint32_t genre_of(Text tag)
{
    for (uint32_t genre = 0; genre < GENRES; genre++)
        for (size_t i = 0; i < LENGTH(genres->tags) && genres[genre].tags[i]; i++)
            if (text_is(tag, genres[genre].tags[i]))
                return genre;
    return NO_NAME;
}

static Index read_genres_of_tags(const char *folder)
{
    Index index = {0};
    Lines lines = open_part(folder, "tag_hash.txt");
    for (Text line; lines_next(&lines, &line);) {
        Text tag = text_trim(add_numbered(&index, &lines, line, ','));
        index.values[index.count - 1] = genre_of(tag);
    }
    lines_close(&lines);
    return index;
}

static void write_playlists(Writer *out, const char *folder, Index songs, const Names *artists)
{
    size_t unknown = 0;
    write_header(out, "playlist artist");
    Lines lines = open_part(folder, "train.txt");
    for (Text line; lines_next(&lines, &line);)
        for (uint32_t artist = 0;
             lines.number > HEAD_LINES && next_value(&songs, &lines, &line, &artist);) {
            unknown += artist == NO_NAME;
            if (artist == NO_NAME)
                continue;
            write_count(out, lines.number - HEAD_LINES);
            write_name(out, names_get(artists, artist));
            end_row(out);
        }
    lines_close(&lines);
    note("left out %zu play%s of unknown artists", unknown, plural(unknown));
}

static void write_genres(Writer *out, const char *folder, Index songs, const Names *artists)
{
    Index tags = read_genres_of_tags(folder);
    size_t(*votes)[GENRES] = allocate(names_count(artists), sizeof *votes);
    Lines lines = open_part(folder, "tags.txt");
    for (Text line; lines_next(&lines, &line) && lines.number <= songs.count;) {
        bool has[GENRES] = {false};
        for (uint32_t genre = 0; next_value(&tags, &lines, &line, &genre);)
            if (genre != NO_NAME)
                has[genre] = true;
        uint32_t artist = songs.values[lines.number - 1];
        for (size_t genre = 0; artist != NO_NAME && genre < GENRES; genre++)
            votes[artist][genre] += has[genre];
    }
    if (lines.number != songs.count)
        fail_at(lines.file, 0, "it has not one line for each song; are the files of one set?");
    lines_close(&lines);

    write_header(out, "artist genre");
    for (size_t artist = 0; artist < names_count(artists); artist++) {
        size_t best = 0;
        for (size_t genre = 0; genre < GENRES; genre++)
            best = votes[artist][genre] > votes[artist][best] ? genre : best;
        if (votes[artist][best] == 0)
            continue;
        write_name(out, names_get(artists, artist));
        write_string(out, genres[best].name);
        end_row(out);
    }
    free(votes);
    free(tags.values);
}

int main(int argc, char **argv)
{
    program_name = "yes";
    if (argc != 3 || (strcmp(argv[1], "playlists") != 0 && strcmp(argv[1], "genres") != 0))
        fail_usage("give playlists or genres, and a folder");
    Names *artists = names_new();
    Index songs = read_artists_of_songs(argv[2], artists);
    Writer *out = writer_open(NULL);
    (strcmp(argv[1], "genres") == 0 ? write_genres : write_playlists)(out, argv[2], songs, artists);
    writer_close(out);
    free(songs.values);
    return 0;
}
