// The Netflix Prize's ratings: blocks of a `FILM:` line, then `CUSTOMER,STARS,DATE` lines.
#include "base/memory.h"
#include "base/messages.h"
#include "base/padded.h"
#include "base/threads.h"
#include "import/formats.h"
#include "import/line_blocks.h"
#include "tables/table.h"
#include "tsv/numbers.h"
#include "tsv/source.h"

#include <ctype.h>
#include <stdlib.h>

// A rating is held in four bytes, CUSTOMER << STAR_BITS | STARS, so the Prize takes 400 MB.
enum { STAR_BITS = 3, CUSTOMER_DIGITS = 8, FILM_DIGITS = 20, SHORTEST_RATING = sizeof "1,5" };

// Consecutive ratings of one film. Each heading starts a run, and so does each block of lines.
typedef struct {
    char id[FILM_DIGITS + 1];
    bool has_heading;
    const char *file;
    size_t line;
    uint32_t *ratings;
    size_t count;
} Run;

typedef struct {
    Run *runs;
    size_t count, capacity;
} Runs;

static void add_run(Runs *runs, Run run)
{
    runs->runs = grow(runs->runs, &runs->capacity, runs->count + 1, sizeof run);
    runs->runs[runs->count++] = run;
}

// Reads a rating eight bytes at a time. Returns where it ends, or NULL if there is none.
static inline const char *parse_rating(const char *at, uint32_t *rating)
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
                    !above_nine(load_word(date) ^ load_word("0000-00-")) &&
                    isdigit((unsigned char)date[8]) && isdigit((unsigned char)date[9]);
    return has_date ? date + strlen("YYYY-MM-DD") : at + 2;
}

static Run parse_heading(const LineBlock *block, Text line)
{
    Run run = {.has_heading = true, .file = block->file, .line = block->number};
    uint64_t number = 0;
    Text id = {line.bytes, line.length - 1};
    if (line.bytes[id.length] != ':' || id.length > FILM_DIGITS || !parse_count(id, &number))
        fail_at(run.file, run.line, "'%.*s' is not %s", SHOWN(line),
                run.line > 1 ? "a rating such as '42,5,2005-09-06'; is the file cut short, or "
                               "not of the training set?"
                             : "a film's id such as '1:'; for movie_titles, use netflix-titles");
    memcpy(run.id, id.bytes, id.length);
    return run;
}

// Takes the ratings that fill a line each, as nearly all do, and returns their number.
static size_t take_plain_ratings(LineBlock *block, uint32_t *ratings)
{
    const char *at = block->rest.bytes, *end = at + block->rest.length, *stop = NULL;
    size_t count = 0;
    for (; at < end && (stop = parse_rating(at, &ratings[count])) && *stop == '\n'; count++)
        at = stop + 1;
    block->rest = text_between(at, end);
    block->number += count;
    return count;
}

static void end_run(Runs *runs, Run run, const uint32_t *ratings)
{
    run.ratings = reallocate(NULL, run.count + 1, sizeof *ratings);
    memcpy(run.ratings, ratings, run.count * sizeof *ratings);
    add_run(runs, run);
}

static void *parse_block(const void *context, LineBlock block)
{
    (void)context;
    Runs *runs = allocate(1, sizeof *runs);
    uint32_t *ratings = reallocate(NULL, block.rest.length / SHORTEST_RATING + 1, sizeof *ratings);
    Run run = {.file = block.file, .line = block.number + 1};
    for (Text line;;) {
        run.count += take_plain_ratings(&block, ratings + run.count);
        if (!block_next(&block, &line))
            break;
        line = text_trim(line);
        if (line.length == 0)
            continue;
        if (parse_rating(line.bytes, &ratings[run.count]) == line.bytes + line.length) {
            run.count++;
        } else {
            end_run(runs, run, ratings);
            run = parse_heading(&block, line);
        }
    }
    end_run(runs, run, ratings);
    free(ratings);
    return runs;
}

static void keep_block(void *context, void *parsed)
{
    Runs *runs = context, *block = parsed;
    for (Run *run = block->runs; run < block->runs + block->count; run++) {
        if (!run->has_heading && run->count == 0) {
            free(run->ratings);
            continue;
        }
        if (!run->has_heading && runs->count == 0)
            fail_at(run->file, run->line,
                    "ratings come before any film's id such as '1:'; "
                    "give the Prize's files whole");
        if (!run->has_heading)
            memcpy(run->id, runs->runs[runs->count - 1].id, sizeof run->id);
        add_run(runs, *run);
    }
    free(block->runs);
    free(block);
}

static Runs read_runs(Files files, const ImportOptions *options)
{
    Runs *by_file = allocate(files.count, sizeof *by_file), all = {0};
    // Threads share out the many small files, or else the blocks of each large one.
#pragma omp parallel for schedule(dynamic) if (files.count > 4 * thread_count())
    for (size_t i = 0; i < files.count; i++)
        scan_lines(files.paths[i], options->reading.encoding,
                   (LineScan){NULL, parse_block, keep_block, &by_file[i]});

    for (size_t i = 0; i < files.count; i++) {
        if (by_file[i].count == 0)
            fail_at(source_name(files.paths[i]), 0, "the input is empty; give the Prize's ratings");
        for (size_t run = 0; run < by_file[i].count; run++)
            add_run(&all, by_file[i].runs[run]);
        free(by_file[i].runs);
    }
    free(by_file);
    return all;
}

static void check_films(const Runs *runs)
{
    Names *films = names_new();
    size_t ratings = 0;
    for (const Run *run = runs->runs; run < runs->runs + runs->count; run++) {
        size_t known = names_count(films);
        if (run->has_heading && names_add(films, text_of(run->id)) != known)
            fail_at(run->file, run->line,
                    "film %s comes twice; give the mv_ files or the combined_data files, not both",
                    run->id);
        ratings += run->count;
    }
    if (ratings == 0)
        fail("no film has a rating; give the Prize's training set");
    names_free(films);
}

static void write_run(void *context, size_t index, Writer *part)
{
    const Run *run = (const Run *)context + index;
    size_t id_length = strlen(run->id);
    char *out = writer_room(part, run->count * (CUSTOMER_DIGITS + id_length + 4) + NUMBER_BYTES);
    for (size_t i = 0; i < run->count; i++) {
        out = format_count(out, run->ratings[i] >> STAR_BITS);
        *out++ = '\t';
        memcpy(out, run->id, sizeof run->id); // a fixed size is faster
        out += id_length;
        *out++ = '\t';
        *out++ = (char)('0' + run->ratings[i] % (1 << STAR_BITS));
        *out++ = '\n';
    }
    writer_advance(part, out);
    free(run->ratings);
}

void import_netflix(Writer *out, Files files, const ImportOptions *options)
{
    if (files.count == 1 && text_is(file_stem(files.paths[0]), "movie_titles")) {
        import_netflix_titles(out, files, options);
        return;
    }
    Runs runs = read_runs(files, options);
    check_films(&runs);
    write_header(out, "user movie rating");
    write_in_parallel(out, runs.count, write_run, runs.runs);
    free(runs.runs);
}
