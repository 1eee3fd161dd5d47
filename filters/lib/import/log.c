// A table of time-stamped plays.
#include "base/memory.h"
#include "base/threads.h"
#include "import/draft.h"
#include "import/plays.h"
#include "import/times.h"
#include "sniff/usual_names.h"
#include "tables/table.h"
#include "tsv/cells.h"

#include <stdlib.h>

enum { LISTENER, ITEM, TIME, DATE, TITLE };

// What one thread has made of its rows.
typedef struct {
    Play *plays;
    size_t count, capacity;
    Buffer joined;
} Batch;

typedef struct {
    const ImportOptions *options;
    Plays plays;
    uint32_t file_listener; // for a table without that column
    uint32_t unknown;       // the item UNKNOWN_ARTIST
    Batch *batches;
    size_t left_out;
} Log;

static Table *open_log(const char *path, const ImportOptions *options)
{
    Layout layout = {
        .kind = "plays",
        .roles = {{"list", "listener user station channel " USUAL_LISTS, .need = ROLE_OPTIONAL},
                  {"item", "item artistname artist trackname " USUAL_ITEMS, .need = ROLE_REQUIRED},
                  {"time",
                   "timestamp uts ts playedat listenedat datetime time utctime starttime "
                   "endtime airtime played date",
                   .need = ROLE_REQUIRED},
                  {"date", "date day", .need = ROLE_ONLY_BY_NAME},
                  {"title", "trackname track title song", .need = ROLE_ONLY_BY_NAME}},
        .columns = options->reading.columns,
        .option = "--columns",
    };
    Table *table = table_open(path, options->reading, &layout);
    if (options->tracks && table_column(table, TITLE) == NO_COLUMN)
        fail_at(table_file(table), 0, NO_TITLE_COLUMN);
    if (table_column(table, LISTENER) == NO_COLUMN)
        note_at(table_file(table), 0,
                "read as one listener's plays; if there are several, give --columns list=COLUMN");
    return table;
}

static int64_t row_time(const Rows *rows, size_t row, const char *format, Buffer *joined)
{
    Text stamp = cell_text(rows, row, table_column(rows->table, TIME));
    size_t date = table_column(rows->table, DATE);
    int64_t time = 0;
    // Beside a date, a time may be the whole stamp, or just the clock.
    if ((date == NO_COLUMN || memchr(stamp.bytes, ':', stamp.length) || stamp.length > 6) &&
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
static uint32_t row_track(const Rows *rows, size_t row, Names *items, Buffer *joined)
{
    char *artist = cell_string(rows, row, table_column(rows->table, ITEM));
    char *title = cell_string(rows, row, table_column(rows->table, TITLE));
    Text item = track_item(joined, text_of(artist), text_of(title), true);
    uint32_t id = item.length ? names_add(items, item) : NO_NAME;
    free(artist);
    free(title);
    return id;
}

static void find_items(Log *log, const Rows *rows, uint32_t *items, Buffer *joined)
{
    size_t column = table_column(rows->table, ITEM);
    bool is_simple = !log->options->tracks;
    for (size_t row = 0; row < rows->count; row++)
        is_simple &= cell_text(rows, row, column).length > 0;
    if (is_simple) {
        column_names(rows, column, log->plays.items, items);
        return;
    }
    for (size_t row = 0; row < rows->count; row++)
        if (log->options->tracks)
            items[row] = row_track(rows, row, log->plays.items, joined);
        else if (cell_text(rows, row, column).length)
            items[row] = cell_name(rows, row, column, log->plays.items);
        else
            items[row] = NO_NAME;
}

static void parse_rows(void *context, const Rows *rows)
{
    Log *log = context;
    Batch *batch = &log->batches[thread_index()];
    uint32_t *items = allocate(2 * rows->count, sizeof *items), *listeners = items + rows->count;
    find_items(log, rows, items, &batch->joined);
    size_t column = table_column(rows->table, LISTENER), count = 0;
    if (column != NO_COLUMN)
        column_names(rows, column, log->plays.listeners, listeners);

    batch->plays = grow(batch->plays, &batch->capacity, rows->count, sizeof(Play));
    for (size_t row = 0; row < rows->count; row++)
        if (items[row] != NO_NAME && items[row] != log->unknown)
            batch->plays[count++] =
                (Play){play_key(row_time(rows, row, log->options->time_format, &batch->joined)),
                       column == NO_COLUMN ? log->file_listener : listeners[row], items[row]};
    batch->count = count;
    free(items);
}

static void keep_rows(void *context, const Rows *rows)
{
    Log *log = context;
    const Batch *batch = &log->batches[thread_index()];
    plays_add(&log->plays, batch->plays, batch->count);
    log->left_out += rows->count - batch->count;
}

void import_log(Writer *out, Files files, const ImportOptions *options)
{
    Log log = {options, plays_new(), .batches = allocate(thread_count(), sizeof(Batch))};
    log.unknown = names_add(log.plays.items, text_of(UNKNOWN_ARTIST));
    UniqueNames titles = {.names = names_new()};
    for (size_t i = 0; i < files.count; i++) {
        Table *table = open_log(files.paths[i], options);
        // Two stations' files must not be shuffled together.
        if (table_column(table, LISTENER) == NO_COLUMN)
            log.file_listener = names_add(
                log.plays.listeners,
                files.count > 1 ? list_name(&titles, file_title(files.paths[i])) : text_of(""));
        log.left_out = 0;
        table_scan(table, parse_rows, keep_rows, &log);
        note_nameless(table_file(table), 0, log.left_out);
        table_close(table);
        plays_end_file(&log.plays);
    }
    plays_publish(&log.plays, out, options);

    for (size_t i = 0; i < thread_count(); i++) {
        free(log.batches[i].plays);
        free(log.batches[i].joined.bytes);
    }
    free(log.batches);
    unique_names_free(&titles);
}
