// What the first lines of a table tell: its dialect, any title, and whether it has a header.
#include "base/limits.h"
#include "base/memory.h"
#include "base/unicode.h"
#include "names/matcher.h"
#include "sniff/usual_names.h"
#include "tables/table_parts.h"
#include "tsv/numbers.h"

#include <stdlib.h>

enum { MOST_TITLE_ROWS = 20, SAMPLE_CELLS = 4000, FEWEST_SAMPLE_ROWS = 3 };

// Walks over the rows of the head that are not blank.
typedef struct {
    const Dialect *dialect;
    Buffer *unquoted;
    const char *start, *next, *end;
    size_t line, next_line; // of `start` and `next`
    Cells row;
} Cursor;

static bool advance(Cursor *cursor)
{
    while (cursor->next < cursor->end) {
        cursor->start = cursor->next;
        cursor->line = cursor->next_line;
        cursor->next =
            split_row(cursor->dialect, cursor->start, cursor->end, &cursor->row, cursor->unquoted);
        cursor->next_line += cursor->row.lines;
        if (filled_width(&cursor->row) > 0)
            return true;
    }
    cursor->row.count = 0;
    return false;
}

// A second cursor, which looks ahead of the first and leaves its row alone.
static Cursor scout_from(const Cursor *cursor)
{
    Cursor scout = *cursor;
    scout.row = (Cells){0};
    scout.unquoted = allocate(1, sizeof *scout.unquoted);
    buffer_room(scout.unquoted, (size_t)(cursor->end - cursor->next));
    return scout;
}

static void release(Cursor *cursor)
{
    free(cursor->row.cells);
    free(cursor->unquoted->bytes);
    free(cursor->unquoted);
}

bool is_number(Text cell)
{
    double value = 0;
    return parse_number(cell, '.', &value) || parse_number(cell, ',', &value);
}

static size_t count_filled(const Cells *row)
{
    size_t filled = 0;
    for (size_t column = 0; column < row->count; column++)
        filled += row->cells[column].length > 0;
    return filled;
}

static bool holds_number(const Cells *row)
{
    for (size_t column = 0; column < row->count; column++)
        if (is_number(row->cells[column]))
            return true;
    return false;
}

static bool has_roles(const Table *table)
{
    return table->layout.roles[0].name != NULL;
}

// R writes no name above its row names.
static bool lacks_corner(const Table *table, const Cursor *cursor)
{
    const Cells *row = &cursor->row;
    if (has_roles(table) || row->count + 1 != table->dialect.width)
        return false;
    Cursor scout = scout_from(cursor);
    bool numbers_follow = advance(&scout) && scout.row.count == table->dialect.width &&
                          scout.row.cells[0].length > 0 &&
                          !is_usual_name(USUAL_IDS, scout.row.cells[0]) &&
                          (is_number(scout.row.cells[1]) || is_undefined(scout.row.cells[1]));
    release(&scout);
    return numbers_follow;
}

static bool known_header_follows(const Table *table, const Cursor *cursor)
{
    Cursor scout = scout_from(cursor);
    bool found = false;
    for (size_t rows = 0; !found && rows < MOST_TITLE_ROWS && advance(&scout); rows++)
        found = names_are_known(&table->layout, &scout.row);
    release(&scout);
    return found;
}

static bool is_known_item(const Names *items, Text cell, bool loosely)
{
    if (!items)
        return false;
    char *name = normal_name(cell);
    Matcher matcher = {.names = items};
    bool known = (loosely ? match_name(&matcher, text_of(name))
                          : names_find(items, text_of(name))) != NO_NAME;
    matcher_free(&matcher);
    free(name);
    return known;
}

static bool looks_like_data(const Table *table, const Cursor *cursor)
{
    const Cells *row = &cursor->row;
    bool is_data = holds_number(row);
    // Loosely just where items stand: among many, some will be called like a header's other words.
    for (size_t column = 0; !is_data && column < row->count; column++)
        is_data = is_known_item(table->layout.known_items, row->cells[column], column == 0);

    Cursor scout = scout_from(cursor);
    while (!is_data && advance(&scout)) {
        size_t same = 0;
        for (size_t column = 0; column < MIN(row->count, scout.row.count); column++)
            same += row->cells[column].length > 0 &&
                    text_equal(row->cells[column], scout.row.cells[column]);
        is_data = same > 0 && same < count_filled(row); // the whole row again is a repeated header
    }
    release(&scout);
    return is_data;
}

// A title is a row above the table that is not as wide as it, or fills just its first cell, or is
// unlike data and stands above a known header.
static bool is_title(const Table *table, const Cursor *cursor)
{
    const Cells *row = &cursor->row;
    size_t width = table->dialect.width;
    if (names_are_known(&table->layout, row) || lacks_corner(table, cursor))
        return false;
    bool header_follows =
        has_roles(table) && !table->how.no_header && known_header_follows(table, cursor);
    if (row->count == width && count_filled(row) == width) {
        if (!header_follows || table->how.header)
            return false;
        if (looks_like_data(table, cursor))
            fail_at(table->file, cursor->line,
                    "'%.*s' looks like data, but a header follows; put the header first, or give "
                    "--no-header if there is none",
                    SHOWN(text_trim(text_between(cursor->start, cursor->next))));
    }
    if (header_follows)
        return true;
    // With no header to follow, a short row may be broken data, which must not vanish as a title.
    if (has_roles(table) && (table->how.no_header || holds_number(row)))
        return false;
    return width > 1 && (filled_width(row) == 1 || (!has_roles(table) && row->count < width));
}

static bool is_header(const Table *table, const Cursor *cursor)
{
    if (!has_roles(table) || table->how.header)
        return true;
    // A header that Kindred wrote is one whatever was said of the user's own tables.
    if (table->how.no_header)
        return text_starts_with(text_between(cursor->start, cursor->next), "item1\titem2\t");
    if (names_are_known(&table->layout, &cursor->row))
        return true;
    if (looks_like_data(table, cursor))
        return false;
    note_at(table->file, cursor->line,
            "'%.*s' is read as the header; if it is data, give --no-header",
            SHOWN(text_trim(text_between(cursor->start, cursor->next))));
    return true;
}

static void keep_header(Table *table, const Cursor *cursor)
{
    const Cells *row = &cursor->row;
    size_t corner = lacks_corner(table, cursor), width = corner + row->count;
    // Empty cells at the end, which spreadsheets leave behind, need not be in every row.
    width = MAX(corner + filled_width(row), MIN(width, table->dialect.width));
    table->dialect.width = width;
    table->header = allocate(width, sizeof *table->header);
    table->header_cells = allocate(width, sizeof *table->header_cells);
    for (size_t column = 0; column < width; column++) {
        Text cell = column < corner ? text_of("") : row->cells[column - corner];

        table->header[column] = normal_name(cell);
        table->header_cells[column] = (Text){text_copy(cell), cell.length};
    }
    Text line = text_between(cursor->start, cursor->next);
    memcpy(table->header_start, line.bytes, MIN(line.length, sizeof table->header_start));
}

// Looks at the cursor's row and those after it.
static void sample_cells(Table *table, const Cursor *cursor)
{
    table->contents = allocate(table->dialect.width, sizeof *table->contents);
    table->has_decimal_commas = allocate(table->dialect.width + MAX_ROLES, sizeof(bool));
    bool any_commas = false;
    Cursor scout = scout_from(cursor);
    const Cells *row = &cursor->row;
    size_t rows = 0;
    for (; row->count > 0 &&
           (rows < FEWEST_SAMPLE_ROWS || rows * table->dialect.width < SAMPLE_CELLS);
         advance(&scout), row = &scout.row, rows++) {
        for (size_t column = 0; column < MIN(row->count, table->dialect.width); column++) {
            Text cell = row->cells[column];
            if (is_number(cell)) {
                table->contents[column] |= HOLDS_NUMBERS;
                if (memchr(cell.bytes, ',', cell.length))
                    any_commas = table->has_decimal_commas[column] = true;
            } else if (!is_undefined(cell)) {
                // Such as 12% or $5, which must not be passed over as remarks.
                bool is_garbled_number = (unsigned char)cell.bytes[0] <= '@';
                table->contents[column] |=
                    is_garbled_number ? HOLDS_NUMBERS | HOLDS_WORDS : HOLDS_WORDS;
            }
        }
    }
    // Without semicolons one column says nothing of the others, as `1,2` may be an id.
    if (any_commas && table->dialect.separator[0] == ';')
        memset(table->has_decimal_commas, true, table->dialect.width);
    // In so few rows, a word may as well be a mistyped number.
    for (size_t column = 0; rows < FEWEST_SAMPLE_ROWS && column < table->dialect.width; column++)
        table->contents[column] |= table->contents[column] ? HOLDS_NUMBERS : 0;
    release(&scout);
}

void require_utf8(const Table *table, Text text, size_t line)
{
    const char *end = text.bytes + text.length, *bad = text.bytes + utf8_length(text);
    if (bad == end)
        return;
    for (const char *at = line_end(text.bytes, bad); at < bad;
         at = line_end(next_line(at, bad), bad))
        line++;
    fail_at(table->file, line, "%s", table->encoding_advice);
}

static void refuse_other_files(const Table *table, Text head)
{
    if (text_starts_with(head, "PK\3\4") || text_starts_with(head, "\xd0\xcf\x11\xe0"))
        fail_at(table->file, 0,
                "this is a zip archive or a workbook; unpack it, or save it as CSV");
    if (text_starts_with(head, "\3757zXZ") || text_starts_with(head, "\x28\xb5\x2f\xfd") ||
        (text_starts_with(head, "BZh") && !is_utf8(head)))
        fail_at(table->file, 0,
                "this is compressed, but not by gzip; pipe it through xzcat, zstdcat or bzcat");
    require_utf8(table, head, 1);
}

size_t read_head(Table *table, Text head)
{
    refuse_other_files(table, head);
    const char *start = head.bytes + (text_starts_with(head, BOM) ? strlen(BOM) : 0);
    const char *end = head.bytes + head.length;
    table->dialect = find_dialect(text_between(start, end));
    for (size_t byte = 0; byte < LENGTH(table->is_odd_start); byte++)
        table->is_odd_start[byte] = byte <= ' ' || byte == 0xc2 || byte == 0xef ||
                                    byte == (size_t)table->dialect.separator[0];
    Cursor cursor =
        scout_from(&(Cursor){&table->dialect, .next = start, .end = end, .next_line = 1});

    for (size_t titles = 0; advance(&cursor) && titles < MOST_TITLE_ROWS; titles++) {
        if (!is_title(table, &cursor))
            break;
        note_at(table->file, cursor.line, "'%.*s' is skipped as a title",
                SHOWN(text_trim(text_between(cursor.start, cursor.next))));
    }
    if (cursor.row.count == 0)
        fail_at(table->file, 0, NO_ROWS, table->layout.kind);
    if (MAX(cursor.row.count, table->dialect.width) > MAX_COLUMNS)
        fail_at(table->file, cursor.line, "more than %d columns; check the line ends", MAX_COLUMNS);

    size_t line = cursor.line;
    bool has_header = is_header(table, &cursor);
    const char *data = has_header ? cursor.next : cursor.start;
    table->lines_done = (has_header ? cursor.next_line : cursor.line) - 1;
    if (has_header) {
        keep_header(table, &cursor);
        if (!advance(&cursor) && table->at_end && !table->layout.may_be_empty)
            fail_at(table->file, 0, NO_ROWS, table->layout.kind);
    }
    sample_cells(table, &cursor);
    assign_columns(table, &cursor.row, line);
    release(&cursor);
    return (size_t)(data - head.bytes);
}
