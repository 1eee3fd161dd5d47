// The Netflix Prize's titles, `id,year,title`, and their genres from a MovieLens movies.csv.
#include "base/memory.h"
#include "import/draft.h"
#include "import/formats.h"
#include "names/matcher.h"
#include "tables/table.h"
#include "tsv/cells.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum { ID, YEAR, TITLE };
enum { MOVIE_TITLE, MOVIE_GENRES };

typedef struct {
    uint32_t genres;   // NO_NAME if films with different genres share the key
    bool is_main_name; // these win over other films' second names
} Match;

typedef struct {
    Names *keys, *genres; // a name in `genres` is a whole cell: "Action|Sci-Fi"
    Match *matches;       // by key
    size_t capacity;
} Catalogue;

// A new string that two spellings of one title share, with the year: it has no letter case,
// accents, punctuation or article, so "Matrix, The" and "The Matrix" agree.
static char *film_key(Text title, Text year)
{
    char *name = name_key(title);
    char *key = format_string("%.*s %s", (int)year.length, year.bytes, name);
    free(name);
    return key;
}

// Moves what stands in the last brackets of the title to *inside.
static bool take_brackets(Text *title, Text *inside)
{
    const char *open = text_find_last(*title, '(');
    if (!open || open == title->bytes || title->bytes[title->length - 1] != ')')
        return false;
    *inside = text_trim(text_between(open + 1, title->bytes + title->length - 1));
    *title = text_trim(text_between(title->bytes, open));
    return true;
}

static void add_match(Catalogue *catalogue, Text title, Text year, Match match)
{
    size_t skipped = text_starts_with(title, "a.k.a. ") ? strlen("a.k.a. ") : 0;
    char *key = film_key((Text){title.bytes + skipped, title.length - skipped}, year);
    size_t known = names_count(catalogue->keys), id = names_add(catalogue->keys, text_of(key));
    free(key);
    catalogue->matches = grow(catalogue->matches, &catalogue->capacity, id + 1, sizeof match);
    Match *held = &catalogue->matches[id];
    if (id == known || match.is_main_name > held->is_main_name)
        *held = match;
    else if (match.is_main_name == held->is_main_name && match.genres != held->genres)
        held->genres = NO_NAME;
}

// "Postman, The (Postino, Il) (1994)" goes by each of its names, and by the whole. A film without a
// year goes by none.
static void add_movie(Catalogue *catalogue, const Rows *rows, size_t row)
{
    char *title = cell_string(rows, row, table_column(rows->table, MOVIE_TITLE));
    char *genres = cell_string(rows, row, table_column(rows->table, MOVIE_GENRES));
    Text name = text_of(title), year, other;
    if (*genres && strcmp(genres, "(no genres listed)") != 0 && take_brackets(&name, &year)) {
        uint32_t id = names_add(catalogue->genres, text_of(genres));
        add_match(catalogue, name, year, (Match){id, false});
        while (take_brackets(&name, &other))
            add_match(catalogue, other, year, (Match){id, false});
        add_match(catalogue, name, year, (Match){id, true});
    }
    free(title);
    free(genres);
}

static Catalogue read_catalogue(const char *path, Reading how)
{
    Layout layout = {.kind = "films",
                     .roles = {{"item", "title", .need = ROLE_REQUIRED},
                               {"category", "genres genre", .need = ROLE_REQUIRED}},
                     .columns = how.columns,
                     .option = "--label-columns"};
    Catalogue catalogue = {names_new(), names_new(), allocate(1, sizeof(Match)), 1};
    Table *table = table_open(path, how, &layout);
    for (const Rows *rows; (rows = table_next(table));)
        for (size_t row = 0; row < rows->count; row++)
            add_movie(&catalogue, rows, row);
    table_close(table);
    return catalogue;
}

static Text find_genres(const Catalogue *catalogue, const char *title, Text year)
{
    char *key = film_key(text_of(title), year);
    uint32_t id = names_find(catalogue->keys, text_of(key));
    free(key);
    if (id == NO_NAME || catalogue->matches[id].genres == NO_NAME)
        return text_of("");
    return names_get(catalogue->genres, catalogue->matches[id].genres);
}

// True if the film has genres in the catalogue, which may be NULL.
static bool add_title(Draft *draft, const Rows *rows, size_t row, const Catalogue *catalogue)
{
    Text id = cell_text(rows, row, table_column(rows->table, ID));
    Text year = cell_text(rows, row, table_column(rows->table, YEAR));
    uint64_t number = 0;
    if (text_is(year, "NULL"))
        year = text_of("");
    if (!parse_count(id, &number) ||
        (year.length && (year.length != 4 || !parse_count(year, &number))))
        fail_row(rows, row, "this is not 'ID,YEAR,TITLE'; give the Prize's movie_titles file");
    char *title = cell_string(rows, row, table_column(rows->table, TITLE));
    Text genres = catalogue ? find_genres(catalogue, title, year) : text_of("");
    draft_cell(draft, id, '\t');
    draft_cell(draft, text_of(title), '\t');
    draft_cell(draft, year, catalogue ? '\t' : '\n');
    if (catalogue)
        draft_cell(draft, genres, '\n');
    free(title);
    return genres.length > 0;
}

void import_netflix_titles(Writer *out, Files files, const ImportOptions *options)
{
    // --encoding is for the titles, which are Latin-1, and not for MovieLens, which is UTF-8.
    Layout layout = {.kind = "Netflix titles",
                     .roles = {{"item", "item movie id", .need = ROLE_REQUIRED},
                               {"year", "year", .need = ROLE_REQUIRED},
                               {"title", "title name", .need = ROLE_REQUIRED}},
                     .option = "--columns",
                     .is_side_table = true,
                     .last_cell_takes_rest = true};
    const char *movies = options->movies;
    Catalogue catalogue = movies ? read_catalogue(movies, options->movies_reading) : (Catalogue){0};
    Draft draft = {0};
    size_t matched = 0;
    for (size_t i = 0; i < files.count; i++) {
        Table *table = table_open(files.paths[i], options->reading, &layout);
        for (const Rows *rows; (rows = table_next(table));)
            for (size_t row = 0; row < rows->count; row++)
                matched += add_title(&draft, rows, row, movies ? &catalogue : NULL);
        table_close(table);
    }
    if (movies && matched == 0)
        fail_at(movies, 0, "no title matches; they must read 'Matrix, The (1999)'");
    if (movies)
        note("matched %zu of %zu films by title and year; %zu unmatched, with an empty category",
             matched, draft.rows, draft.rows - matched);
    draft_publish(&draft, out, movies ? "item title year category" : "item title year");
}
