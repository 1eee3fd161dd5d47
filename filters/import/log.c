// A table of time-stamped plays.
#include "base/memory.h"
#include "base/threads.h"
#include "import/draft.h"
#include "import/line_cells.h"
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
    size_t count, capacity, timeless;
    Buffer joined;
} Batch;

typedef struct {
    const ImportOptions *options;
    Plays plays;
    uint32_t file_listener; // for a table without that column
    uint32_t unknown;       // the item UNKNOWN_ARTIST
    Batch *batches;
    size_t left_out, timeless;
} Log;

// As in 23 Feb 2016 17:59.
static bool is_lastfm_time(Text cell)
{
    int64_t time = 0;
    return cell.length > 2 && cell.bytes[2] == ' ' && parse_time(cell, NULL, &time);
}

// lastfm-to-csv writes artist, album, track and time. The track that is playing has no time.
static const char *lastfm_columns(Text head)
{
    LineCells cells = {.separator = text_of(",")};
    bool has_time = false, fits = true;
    for (int line = 0; line < 2 && fits && !has_time && text_split(&head, '\n', &cells.rest);
         line++) {
        size_t width = 0;
        Text cell = {0};
        while (next_line_cell(&cells, &cell))
            width++;
        has_time = width == 4 && is_lastfm_time(cell);
        fits = width == 4 && cell.length == 0;
    }
    free(cells.unquoted.bytes);
    return has_time ? "item=1,title=3,time=4" : NULL;
}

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
static bool lacks_time(const Rows *rows, size_t row)
{
    size_t column = table_column(rows->table, TIME);
    Text stamp = cell_text(rows, row, column);
    if (stamp.length == 0 || stamp.bytes[0] > '9')
        return cell_is_missing(rows, row, column);
    return stamp.bytes[0] == '0' && text_starts_with(stamp, "01 Jan 1970");
}

static int64_t row_time(const Rows *rows, size_t row, const char *format, Buffer *joined)
{
    Text stamp = cell_text(rows, row, table_column(rows->table, TIME));
    size_t date = table_column(rows->table, DATE);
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
    if (!log->options->tracks)
        chosen_ids(rows, table_column(rows->table, ITEM), NULL, rows->count, log->plays.items,
                   items);
    for (size_t row = 0; log->options->tracks && row < rows->count; row++)
        items[row] = row_track(rows, row, log->plays.items, joined);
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
    batch->timeless = 0;
    for (size_t row = 0; row < rows->count; row++)
        if (lacks_time(rows, row))
            batch->timeless++;
        else if (items[row] != NO_NAME && items[row] != log->unknown)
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
    log->left_out += rows->count - batch->count - batch->timeless;
    log->timeless += batch->timeless;
}

void import_log(Writer *out, Files files, const ImportOptions *options)
{
    Log log = {options, plays_new(), .batches = allocate(thread_count(), sizeof(Batch))};
    log.unknown = names_add(log.plays.items, text_of(UNKNOWN_ARTIST));
    UniqueNames titles = {.names = names_new()};
    const char *header = NULL;
    for (size_t i = 0; i < files.count; i++) {
        Table *table = open_log(files.paths[i], options);
        header = header ? header : sessions_header(table, options->tracks);
        // Two stations' files must not be shuffled together.
        if (table_column(table, LISTENER) == NO_COLUMN)
            log.file_listener = names_add(
                log.plays.listeners,
                files.count > 1 ? list_name(&titles, file_title(files.paths[i])) : text_of(""));
        log.left_out = log.timeless = 0;
        table_scan(table, parse_rows, keep_rows, &log);
        note_nameless(table_file(table), 0, log.left_out);
        if (log.timeless)
            note_at(table_file(table), 0, "left out %zu play%s with no time", log.timeless,
                    plural(log.timeless));
        table_close(table);
        plays_end_file(&log.plays);
    }
    plays_publish(&log.plays, out, options, header);

    for (size_t i = 0; i < thread_count(); i++) {
        free(log.batches[i].plays);
        free(log.batches[i].joined.bytes);
    }
    free(log.batches);
    unique_names_free(&titles);
}
