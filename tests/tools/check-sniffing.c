// check-sniffing SEED: events that are saved in any dialect read as the clean table does.
#include "check.h"

#include "base/output.h"
#include "tables/events_head.h"
#include "tsv/breaks.h"
#include "tsv/cells.h"

enum { LIST, ITEM, REMARK, COLUMNS };

typedef struct {
    const char *separator, *line_end;
    bool has_mark, has_title, quotes_all, has_blanks, lacks_last_line_end;
    size_t order[COLUMNS];
} Style;

static Style any_style(Random *random)
{
    static const char *const separators[] = {"\t", ",", ";", "|", "::"};
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    Style style = {PICK(random, separators), .line_end = PICK(random, line_ends)};
    uint64_t bits = random_bits(random);
    style.has_mark = bits & 1;
    style.has_title = bits & 2;
    style.quotes_all = bits & 4;
    style.has_blanks = bits & 8;
    style.lacks_last_line_end = bits & 16;
    uint32_t *order = random_permutation(random, COLUMNS);
    for (size_t i = 0; i < COLUMNS; i++)
        style.order[i] = order[i];
    free(order);
    return style;
}

// As a writer of CSV does: quoted where the cell holds the separator, a quote or a line break.
static void add_cell(Buffer *file, const Style *style, const char *cell)
{
    bool quotes = style->quotes_all || strpbrk(cell, "\"\n") || strchr(cell, *style->separator);
    buffer_add(file, text_of(quotes ? "\"" : ""));
    for (const char *at = cell; *at; at++)
        buffer_add(file, *at == '"' ? text_of("\"\"") : (Text){at, 1});
    buffer_add(file, text_of(quotes ? "\"" : ""));
}

static void add_row(Buffer *file, Random *random, const Style *style, const char *const *cells)
{
    for (size_t i = 0; i < COLUMNS; i++) {
        buffer_add(file, text_of(i ? style->separator : ""));
        buffer_add(file, text_of(style->has_blanks && random_below(random, 3) == 0 ? " " : ""));
        add_cell(file, style, cells[style->order[i]]);
    }
    buffer_add(file, text_of(style->line_end));
    if (style->has_blanks && random_below(random, 5) == 0)
        buffer_add(file, text_of(style->line_end));
}

static void check_breaks(Buffer *file, const Style *style, int round)
{
    enum { PADDING = 128 };
    memset(buffer_room(file, PADDING), 0, PADDING);
    Dialect dialect = {*style->separator, .separator_length = strlen(style->separator)};
    int32_t *fast = allocate(file->length + PADDING, sizeof *fast);
    int32_t *portable = allocate(file->length + PADDING, sizeof *portable);
    Findings a = find_breaks(&dialect, buffer_text(file), fast);
    Findings b = find_breaks_portably(&dialect, buffer_text(file), portable);
    REQUIRE(a.breaks == b.breaks && a.line_feeds == b.line_feeds, round);
    REQUIRE(a.has_quotes == b.has_quotes && a.has_returns == b.has_returns, round);
    REQUIRE(memcmp(fast, portable, a.breaks * sizeof *fast) == 0, round);
    free(fast);
    free(portable);
}

// `clean` is the list and the item of each row.
static void check_rows(char **clean, size_t count, int round)
{
    Table *table = open_events("events.txt", (Reading){0}, NULL, &(EventsShape){0});
    size_t done = 0;
    for (const Rows *rows = NULL; (rows = table_next(table));) {
        for (size_t row = 0; row < rows->count; row++, done++) {
            REQUIRE(done < count, round);
            REQUIRE(text_is(cell_text(rows, row, table_column(table, EVENT_LIST)), clean[2 * done]),
                    round);
            REQUIRE(
                text_is(cell_text(rows, row, table_column(table, EVENT_ITEM)), clean[2 * done + 1]),
                round);
        }
    }
    REQUIRE(done == count, round);
    table_close(table);
}

int main(int argc, char **argv)
{
    static const char *const header[] = {"Playlist ID", "artist_name", "remark"};
    static const char *const remarks[] = {"", "fine", "\"so\", he said", "two\nlines"};
    Random random = seeded(argc, argv);
    for (int round = 0; round < 1000; round++) {
        Style style = any_style(&random);
        size_t count = 1 + random_below(&random, round % 100 ? 8 : 20000);
        char **clean = allocate(2 * count, sizeof *clean);
        // Between bars or colons, two lines that are as wide as the table are two rows.
        size_t remark_count = LENGTH(remarks) - (strchr("|:", *style.separator) != NULL);
        Buffer file = {0};
        buffer_add(&file, text_of(style.has_mark ? BOM : ""));
        buffer_add(&file, text_of(style.has_title ? "Saved in May" : ""));
        buffer_add(&file, text_of(style.has_title ? style.line_end : ""));
        add_row(&file, &random, &style, header);
        for (size_t row = 0; row < count; row++) {
            clean[2 * row] = awkward_name(&random);
            clean[2 * row + 1] = awkward_name(&random);
            add_row(&file, &random, &style,
                    (const char *[]){clean[2 * row], clean[2 * row + 1],
                                     remarks[random_below(&random, remark_count)]});
        }
        file.length -= style.lacks_last_line_end ? strlen(style.line_end) : 0;
        write_whole("events.txt", buffer_text(&file));
        check_breaks(&file, &style, round);
        check_rows(clean, count, round);
        for (size_t i = 0; i < 2 * count; i++)
            free(clean[i]);
        free(clean);
        free(file.bytes);
    }
    return 0;
}
