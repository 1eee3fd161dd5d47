// A table of time-stamped plays.
#include "base/memory.h"
#include "base/pattern.h"
#include "import/draft.h"
#include "import/plays.h"
#include "import/times.h"
#include "import/tracks.h"
#include "sniff/flags.h"
#include "sniff/items.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum { LISTENER, ITEM, TIME, DATE, TITLE, PLAYED, QUANTITY, SKIP, ROLES };

typedef struct {
    const ImportOptions *options;
    Plays plays;
    uint32_t file_listener; // for a table without that column
} Log;

// What is made of the rows that this thread is on.
static _Thread_local struct Batch {
    Play *plays;
    size_t count, left_out[OMISSIONS];
    Buffer joined;
    Tracks tracks;
} parsed;

// lastfm-to-csv writes artist, album, track and a time such as 23 Feb 2016 17:59, with no header.
// The track that is playing comes first, and has no time.
static const char *lastfm_columns(Text head)
{
    Pattern *start = pattern_new("\\A\\x{feff}?((?:(?:(?:\"[^\"]*\")++|[^,\\n]*),){3})(?:\\R(?1))?"
                                 "\"?\\d\\d [A-Z][a-z]{2} \\d{4},? \\d\\d:\\d\\d\"?(?:\\R|\\z)");
    bool fits = pattern_matches(start, head);
    pattern_free(start);
    return fits ? "item=1,title=3,time=4" : NULL;
}

static Table *open_log(const char *path, const ImportOptions *options)
{
    Layout layout = {
        .kind = "plays",
        .roles = {{"list", "listener user station channel " USUAL_LISTS, .need = ROLE_OPTIONAL},
                  {"item", "item artistname artist trackname " USUAL_ITEMS, .need = ROLE_REQUIRED},
                  {"time",
                   "timestamp uts ts playedat listenedat datetime time utctime starttime "
                   "endtime airtime played date date*",
                   .need = ROLE_REQUIRED},
                  {"date", "date day", .need = ROLE_ONLY_BY_NAME},
                  {"title", "trackname track title song", .need = ROLE_ONLY_BY_NAME},
                  {"played", "msplayed playdurationmilliseconds", .need = ROLE_ONLY_BY_NAME,
                   .numeric = true},
                  {"count", USUAL_COUNTS " played watched listened", .need = ROLE_ONLY_BY_NAME},
                  {"skipped", "*skipped skip", .need = ROLE_ONLY_BY_NAME}},
        .columns = options->reading.columns,
        .option = "--columns",
        .headerless_columns = lastfm_columns,
    };
    Table *table = table_open(path, options->reading, &layout);
    if (options->tracks && table_column(table, TITLE) == NO_COLUMN)
        fail_at(table_file(table), 0, NO_TITLE_COLUMN);
    if (table_column(table, LISTENER) == NO_COLUMN)
        note_at(table_file(table), 0,
                "read as one listener's plays; if there are several, give --columns list=COLUMN");
    return table;
}

static const char *sessions_header(const Table *table, bool tracks)
{
    size_t column = table_column(table, ITEM);
    if (tracks || table_column_is_called(table, column, "track song"))
        return "session track";
    bool is_lastfm = !table_header(table, column).length && table_column(table, TITLE) != NO_COLUMN;
    return is_lastfm || table_column_is_called(table, column, "artist") ? "session artist"
                                                                        : "session item";
}

// Last.fm dates the plays whose time it never learnt to the start of 1970.
static bool lacks_time(const Rows *rows, size_t row, size_t column)
{
    Text stamp = cell_text(rows, row, column);
    if (stamp.length == 0 || stamp.bytes[0] > '9')
        return cell_is_missing(rows, row, column);
    return (stamp.bytes[0] == '0' && text_starts_with(stamp, "01 Jan 1970")) ||
           (stamp.length < 6 && table_column_is_called(rows->table, column, "uts"));
}

static int64_t row_time(const Rows *rows, size_t row, const size_t *columns, const char *format,
                        Buffer *joined)
{
    Text stamp = cell_text(rows, row, columns[TIME]);
    size_t date = columns[DATE];
    int64_t time = 0;
    // Beside a date, a time may be the whole stamp, or just the clock.
    if ((date == NO_COLUMN || text_has(stamp, ':') || stamp.length > 6) &&
        parse_time(stamp, format, &time))
        return time;
    if (date != NO_COLUMN) {
        joined->length = 0;
        buffer_add(joined, cell_text(rows, row, date));
        buffer_add(joined, text_of(" "));
        buffer_add(joined, stamp);
        stamp = buffer_text(joined);
        if (parse_time(stamp, format, &time))
            return time;
    }
    if (format)
        fail_row(rows, row, "'%.*s' is not a time of the form %s; check --time-format",
                 SHOWN(stamp), format);
    fail_row(rows, row,
             "'%.*s' is not ISO 8601 or Unix time; give its --time-format, such as "
             "'%%d/%%m/%%Y %%H:%%M', or name the right column with --columns time=NAME",
             SHOWN(stamp));
}

// NO_NAME if a part is missing.
static uint32_t row_track(const Rows *rows, size_t row, Names *items, Tracks *tracks)
{
    char *artist = cell_string(rows, row, table_column(rows->table, ITEM));
    char *title = cell_string(rows, row, table_column(rows->table, TITLE));
    Text item = track_item(tracks, text_of(artist), text_of(title));
    free(artist);
    free(title);
    return item.length ? names_add(items, item) : NO_NAME;
}

static Flag flag_in(const Rows *rows, size_t row, size_t column)
{
    return column == NO_COLUMN ? NO_FLAG : flag_of(cell_text(rows, row, column));
}

// The time played overrules a flag, which is also set for a skip in the last seconds.
static bool was_skipped(const Rows *rows, size_t row, const size_t *columns, double least)
{
    double played = 0;
    if (columns[PLAYED] != NO_COLUMN &&
        parse_number(cell_text(rows, row, columns[PLAYED]), '.', &played))
        return played < least;
    return least > 0 && flag_in(rows, row, columns[SKIP]) == FLAG_SET;
}

static void parse_rows(void *context, const Rows *rows)
{
    Log *log = context;
    struct Batch *batch = &parsed;
    size_t columns[ROLES];
    for (size_t role = 0; role < ROLES; role++)
        columns[role] = table_column(rows->table, role);
    size_t item = columns[ITEM], listener = columns[LISTENER];
    uint32_t *items = allocate(2 * rows->count, sizeof *items), *listeners = items + rows->count;
    batch->tracks.with_titles = log->options->tracks;
    if (!log->options->tracks)
        chosen_ids(rows, item, NULL, rows->count, log->plays.items, items);
    if (listener != NO_COLUMN)
        column_names(rows, listener, log->plays.listeners, listeners);

    batch->plays = reallocate(batch->plays, rows->count, sizeof(Play));
    size_t count = 0;
    for (size_t row = 0; row < rows->count; row++) {
        if (log->options->tracks)
            items[row] = row_track(rows, row, log->plays.items, &batch->tracks);
        if (lacks_time(rows, row, columns[TIME]))
            batch->left_out[TIMELESS]++;
        else if (items[row] == NO_NAME || is_no_artist(cell_text(rows, row, item)))
            batch->left_out[NAMELESS]++;
        else if (was_skipped(rows, row, columns, (double)log->options->min_play))
            batch->left_out[SKIPPED]++;
        else if (flag_in(rows, row, columns[QUANTITY]) == FLAG_UNSET)
            batch->left_out[UNWANTED]++;
        else
            batch->plays[count++] = (Play){
                play_key(row_time(rows, row, columns, log->options->time_format, &batch->joined)),
                listener == NO_COLUMN ? log->file_listener : listeners[row], items[row]};
    }
    batch->count = count;
    free(items);
}

static void keep_rows(void *context, const Rows *rows)
{
    Log *log = context;
    plays_add(&log->plays, table_file(rows->table), parsed.plays, parsed.count, parsed.left_out);
    memset(parsed.left_out, 0, sizeof parsed.left_out);
}

void import_log(Writer *out, Files files, const ImportOptions *options)
{
    Log log = {options, .plays = plays_new()};
    UniqueNames titles = {.names = names_new()};
    const char *header = NULL;
    bool is_guess = false;
    for (size_t i = 0; i < files.count; i++) {
        Table *table = open_log(files.paths[i], options);
        header = sessions_header(table, options->tracks);
        is_guess |= strcmp(header, "session item") == 0 && !table_column_is_chosen(table, ITEM);
        // Two stations' files must not be shuffled together.
        if (table_column(table, LISTENER) == NO_COLUMN)
            log.file_listener = names_add(
                log.plays.listeners,
                files.count > 1 ? list_name(&titles, file_title(files.paths[i])) : text_of(""));
        table_scan(table, parse_rows, keep_rows, &log);
        table_close(table);
    }
    char *doubt = why_not_items(log.plays.items, is_guess ? log.plays.count : 0);
    if (doubt)
        fail("%s; name the right column with --columns item=COLUMN", doubt);
    if (names_count(titles.names) == files.count)
        plays_join_listeners(&log.plays);
    plays_publish(&log.plays, out, options, header);
}
