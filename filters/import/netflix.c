// The Netflix Prize's ratings: blocks of a `FILM:` line, then `CUSTOMER,STARS,DATE` lines.
#include "base/memory.h"
#include "base/messages.h"
#include "base/names.h"
#include "base/threads.h"
#include "import/formats.h"
#include "tsv/lines.h"
#include "tsv/numbers.h"
#include "tsv/source.h"

#include <stdio.h>
#include <stdlib.h>

// A rating is held in four bytes, CUSTOMER << STAR_BITS | STARS, so the Prize takes 400 MB.
enum { STAR_BITS = 3, CUSTOMER_DIGITS = 8, FILM_DIGITS = 20, SHORTEST_LINE = sizeof "1:" };
enum { NEXT_FILM = 0, BACKLOG_BYTES = 1 << 22 };

// What is made of some lines.
typedef struct {
    uint32_t *ratings; // with NEXT_FILM for each heading
    size_t count;
    Buffer headings;
    Text film; // of the ratings before the first heading
} Block;

typedef struct {
    Block **blocks;
    size_t count, capacity;
} Blocks;

// Reads a rating eight bytes at a time. Returns where it ends, or NULL if there is none.
INLINED const char *parse_rating(const char *at, uint32_t *rating)
{
    uint64_t stops = above_nine(digit_bytes((Text){at, CUSTOMER_DIGITS}));
    size_t digits = stops ? (size_t)__builtin_ctzll(stops) / 8 : CUSTOMER_DIGITS;
    // A leading zero would not come out as it went in.
    if (digits == 0 || (at[0] == '0' && digits > 1))
        return NULL;
    uint32_t customer = digits_value(digit_bytes((Text){at, digits}));
    at += digits;
    if (at[0] != ',' || at[1] < '1' || at[1] > '5')
        return NULL;
    *rating = customer << STAR_BITS | (uint32_t)(at[1] - '0');
    const char *date = at + 3;
    bool has_date = at[2] == ',' && date[4] == '-' && date[7] == '-' &&
                    !above_nine(load_word(date) ^ load_word("0000-00-")) && is_digit(date[8]) &&
                    is_digit(date[9]);
    return has_date ? date + strlen("YYYY-MM-DD") : at + 2;
}

static void check_heading(const LineBlock *lines, Text line)
{
    uint64_t number = 0;
    Text id = {line.bytes, line.length - 1};
    if (line.bytes[id.length] != ':' || id.length > FILM_DIGITS || !parse_count(id, &number))
        fail_at(lines->file, lines->number, "'%.*s' is not %s", SHOWN(line),
                lines->number > 1
                    ? "a rating such as '42,5,2005-09-06'; is the file cut short, or "
                      "not of the training set?"
                    : "a film's id such as '1:'; for movie_titles, use netflix-titles");
}

// Takes the ratings that fill a line each, as nearly all do, and returns their number.
static size_t take_plain_ratings(LineBlock *lines, uint32_t *ratings)
{
    const char *at = lines->rest.bytes, *end = at + lines->rest.length, *stop = NULL;
    size_t count = 0;
    for (; at < end && (stop = parse_rating(at, &ratings[count])) && *stop == '\n'; count++)
        at = stop + 1;
    lines->rest = text_between(at, end);
    lines->number += count;
    return count;
}

static void *parse_block(const void *context, LineBlock lines)
{
    (void)context;
    Block *block = allocate(1, sizeof *block);
    uint32_t *ratings = reallocate(NULL, lines.rest.length / SHORTEST_LINE + 1, sizeof *ratings);
    size_t count = 0;
    for (Text line;;) {
        count += take_plain_ratings(&lines, ratings + count);
        if (!block_next(&lines, &line))
            break;
        line = text_trim(line);
        if (line.length && parse_rating(line.bytes, &ratings[count]) != line.bytes + line.length) {
            check_heading(&lines, line);
            buffer_add(&block->headings, line);
            ratings[count] = NEXT_FILM;
        }
        count += line.length > 0;
    }
    block->count = count;
    block->ratings =
        memcpy(reallocate(NULL, count, sizeof *ratings), ratings, count * sizeof *ratings);
    free(ratings);
    return block;
}

static void add_block(void *context, void *block)
{
    Blocks *all = context;
    all->blocks = grow(all->blocks, &all->capacity, all->count + 1, sizeof(Block *));
    all->blocks[all->count++] = block;
}

// Gives each of a file's blocks the film that it goes on with. Returns how many ratings there are.
static size_t add_file(Blocks *all, Names *films, Blocks file, const char *name)
{
    size_t ratings = 0;
    Text film = text_of("");
    for (size_t i = 0; i < file.count; i++) {
        Block *block = file.blocks[i];
        if (!film.length && block->count && block->ratings[0] != NEXT_FILM)
            fail_at(name, 1,
                    "ratings come before any film's id such as '1:'; give the Prize's files whole");
        block->film = film;
        ratings += block->count;
        for (Text rest = buffer_text(&block->headings);
             rest.length && text_split(&rest, ':', &film); ratings--) {
            size_t known = names_count(films);
            if (names_add(films, film) != known)
                fail_at(name, 0,
                        "film %.*s comes twice; give the mv_ files or the combined_data files, not "
                        "both",
                        SHOWN(film));
        }
        add_block(all, block);
    }
    if (!film.length)
        fail_at(name, 0, "the input is empty; give the Prize's ratings");
    return ratings;
}

static void write_block(void *blocks, size_t index, Writer *part)
{
    Block block = *((Block **)blocks)[index];
    Text headings = buffer_text(&block.headings);
    char *out = writer_room(part, block.count * (CUSTOMER_DIGITS + FILM_DIGITS + 4) + NUMBER_BYTES);
    for (size_t i = 0; i < block.count; i++) {
        char film[FILM_DIGITS + 4] = {0}; // copying a fixed size is faster
        size_t length = (size_t)snprintf(film, sizeof film, "\t%.*s\t", SHOWN(block.film));
        for (; i < block.count && block.ratings[i] != NEXT_FILM; i++) {
            out = format_count(out, block.ratings[i] >> STAR_BITS);
            out = (char *)memcpy(out, film, sizeof film) + length;
            *out++ = (char)('0' + block.ratings[i] % (1 << STAR_BITS));
            *out++ = '\n';
        }
        text_split(&headings, ':', &block.film);
    }
    writer_advance(part, out);
}

void import_netflix(Writer *out, Files files, const ImportOptions *options)
{
    Blocks *by_file = allocate(files.count, sizeof *by_file), all = {0};
    // Threads share out the files if there are enough, or else the blocks of each.
#pragma omp parallel for schedule(dynamic) if (files.count >= 2 * thread_count())
    for (size_t i = 0; i < files.count; i++)
        scan_lines(files.paths[i], options->reading.encoding,
                   (LineScan){NULL, parse_block, add_block, &by_file[i]});

    Names *films = names_new();
    size_t ratings = 0;
    for (size_t i = 0; i < files.count; i++)
        ratings += add_file(&all, films, by_file[i], source_name(files.paths[i]));
    if (ratings == 0)
        fail("no film has a rating; give the Prize's training set");
    write_header(out, "user movie rating");
    writer_allow_backlog(out, BACKLOG_BYTES);
    write_in_parallel(out, all.count, write_block, all.blocks);
}
