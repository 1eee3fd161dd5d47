// The Netflix Prize's ratings: blocks of a `FILM:` line, then `CUSTOMER,STARS,DATE` lines.
#include "base/memory.h"
#include "base/messages.h"
#include "import/formats.h"
#include "tables/numbers.h"
#include "tables/source.h"
#include "tables/table.h"

#include <stdlib.h>

// A rating is held in four bytes, CUSTOMER << STAR_BITS | STARS, so the Prize takes 400 MB.
enum { STAR_BITS = 3, CUSTOMER_DIGITS = 8, FILM_DIGITS = 20, DATE_LENGTH = 10 };

typedef struct {
    char id[FILM_DIGITS + 1];
    const char *file;
    size_t line;
    uint32_t *ratings;
    size_t count;
} Film;

typedef struct {
    Film *films;
    size_t count, capacity;
} Films;

static Film *add_film(Films *films, Film film)
{
    films->films = grow(films->films, &films->capacity, films->count + 1, sizeof film);
    films->films[films->count] = film;
    return &films->films[films->count++];
}

static bool parse_rating(Text line, uint32_t *rating)
{
    uint32_t customer = 0;
    size_t digits = 0;
    for (; digits < MIN(line.length, CUSTOMER_DIGITS); digits++) {
        uint32_t digit = (uint32_t)(unsigned char)line.bytes[digits] - '0';
        if (digit > 9)
            break;
        customer = customer * 10 + digit;
    }
    // A leading zero would not come out as it went in.
    if (digits == 0 || line.length < digits + 2 || (line.bytes[0] == '0' && digits > 1))
        return false;
    const char *rest = line.bytes + digits;
    *rating = customer << STAR_BITS | ((uint32_t)rest[1] - '0');
    return rest[0] == ',' && rest[1] >= '1' && rest[1] <= '5' &&
           (line.length == digits + 2 ||
            (line.length == digits + 3 + DATE_LENGTH && rest[2] == ','));
}

static bool parse_heading(Text line, Film *film)
{
    uint64_t number = 0;
    Text id = {line.bytes, line.length - 1};
    if (line.bytes[id.length] != ':' || id.length > FILM_DIGITS || !parse_count(id, &number))
        return false;
    memcpy(film->id, id.bytes, id.length);
    return true;
}

// Gives the last film a copy of exactly its ratings.
static void end_film(Films *films, const uint32_t *ratings, size_t count)
{
    if (count == 0)
        return;
    Film *film = &films->films[films->count - 1];
    film->ratings =
        memcpy(reallocate(NULL, count, sizeof *ratings), ratings, count * sizeof *ratings);
    film->count = count;
}

static Films read_films(const char *path)
{
    Films films = {0};
    uint32_t *ratings = NULL, rating = 0;
    size_t count = 0, capacity = 0;
    Lines lines = lines_open(path, reading.encoding);
    for (Text line; lines_next(&lines, &line);) {
        if (films.count &&
            (parse_rating(line, &rating) || parse_rating(text_trim(line), &rating))) {
            if (count == capacity)
                ratings = grow(ratings, &capacity, count + 1, sizeof *ratings);
            ratings[count++] = rating;
            continue;
        }
        line = text_trim(line);
        if (line.length == 0)
            continue;
        Film film = {.file = lines.file, .line = lines.number};
        if (!parse_heading(line, &film))
            fail_at(lines.file, lines.number, "'%.*s' is not %s", SHOWN(line),
                    films.count ? "a rating such as '42,5,2005-09-06'; is the file cut short, or "
                                  "not of the training set?"
                                : "a film's id such as '1:'; for movie_titles, use netflix-titles");
        end_film(&films, ratings, count);
        add_film(&films, film);
        count = 0;
    }
    end_film(&films, ratings, count);
    if (films.count == 0)
        fail_at(lines.file, 0, "the input is empty; give the Prize's ratings");
    lines_close(&lines);
    free(ratings);
    return films;
}

static void check_films(const Films *films)
{
    Names *ids = names_new();
    size_t ratings = 0;
    for (size_t i = 0; i < films->count; i++) {
        const Film *film = &films->films[i];
        const Film *first = &films->films[names_add(ids, text_of(film->id))];
        if (first != film)
            fail_at(film->file, film->line,
                    "film %s is also at %s:%zu; give the mv_ files or the combined_data files, "
                    "each once",
                    film->id, first->file, first->line);
        ratings += film->count;
    }
    if (ratings == 0)
        fail("no film has a rating; give the Prize's training set");
    names_free(ids);
}

static void write_film(void *context, size_t index, Writer *part)
{
    const Film *film = (const Film *)context + index;
    size_t id_length = strlen(film->id);
    char *out = writer_room(part, film->count * (CUSTOMER_DIGITS + id_length + 4) + NUMBER_BYTES);
    for (size_t i = 0; i < film->count; i++) {
        out = format_count(out, film->ratings[i] >> STAR_BITS);
        *out++ = '\t';
        memcpy(out, film->id, sizeof film->id); // a fixed size is faster
        out += id_length;
        *out++ = '\t';
        *out++ = (char)('0' + film->ratings[i] % (1 << STAR_BITS));
        *out++ = '\n';
    }
    writer_advance(part, out);
    free(film->ratings);
}

void import_netflix(Writer *out, Files files, const ImportOptions *options)
{
    if (files.count == 1 && text_is(file_stem(files.paths[0]), "movie_titles")) {
        import_netflix_titles(out, files, options);
        return;
    }
    Films *by_file = allocate(files.count, sizeof *by_file);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < files.count; i++)
        by_file[i] = read_films(files.paths[i]);

    Films all = {0};
    for (size_t i = 0; i < files.count; i++) {
        for (size_t film = 0; film < by_file[i].count; film++)
            add_film(&all, by_file[i].films[film]);
        free(by_file[i].films);
    }
    free(by_file);
    check_films(&all);

    write_header(out, "list item rating");
    write_in_parallel(out, all.count, write_film, all.films);
    free(all.films);
}
