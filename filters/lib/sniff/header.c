#include "sniff/header.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"
#include "names/matcher.h"
#include "sniff/roles.h"
#include "sniff/usual_names.h"
#include "tsv/numbers.h"

#include <stdlib.h>

// Each test here is of the first row that has not been passed. Notes reach the page, so they quote
// no row: it might hold a person's id.

enum { MOST_TITLE_ROWS = 20 };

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

// R writes no name above its row names.
static bool lacks_corner(Head *head, const Layout *layout)
{
    const HeadRow *next = head_row(head, 1);
    size_t width = head->dialect->width;
    if (role_count(layout) || head_row(head, 0)->cells.count + 1 != width || !next ||
        next->cells.count != width)
        return false;
    const Text *cells = next->cells.cells;
    return cells[0].length > 0 && !is_usual_name(USUAL_IDS, cells[0]) &&
           (is_number(cells[1]) || is_undefined(cells[1]));
}

static bool known_header_follows(Head *head, const Layout *layout)
{
    for (size_t i = 1; i <= MOST_TITLE_ROWS && head_row(head, i); i++)
        if (names_are_known(layout, &head_row(head, i)->cells) &&
            !holds_number(&head_row(head, i)->cells))
            return true;
    return false;
}

// Loosely just where items stand: among many, some will be called like a header's other words.
static bool holds_known_item(const Cells *row, const Names *items)
{
    Matcher matcher = {.names = items};
    bool found = false;
    for (size_t column = 0; items && !found && column < row->count; column++) {
        char *name = normal_name(row->cells[column]);
        found = (column == 0 ? match_name(&matcher, text_of(name))
                             : names_find(items, text_of(name))) != NO_NAME;
        free(name);
    }
    matcher_free(&matcher);
    return found;
}

static bool looks_like_data(Head *head, const Layout *layout)
{
    const Cells *row = &head_row(head, 0)->cells;
    if (holds_number(row) || holds_known_item(row, layout->known_items))
        return true;
    for (size_t i = 1; head_row(head, i); i++) {
        const Cells *later = &head_row(head, i)->cells;
        size_t same = 0;
        for (size_t column = 0; column < MIN(row->count, later->count); column++)
            same += row->cells[column].length > 0 &&
                    text_equal(row->cells[column], later->cells[column]);
        if (same > 0 && same < count_filled(row)) // the whole row again is a repeated header
            return true;
    }
    return false;
}

// A title is a row above the table that is not as wide as it, or fills just its first cell, or is
// unlike data and stands above a known header.
static bool is_title(Head *head, Reading how, const Layout *layout)
{
    const HeadRow *first = head_row(head, 0);
    const Cells *row = &first->cells;
    size_t width = head->dialect->width;
    bool has_roles = role_count(layout) > 0;
    if (names_are_known(layout, row) || lacks_corner(head, layout))
        return false;
    bool header_follows = has_roles && !how.no_header && known_header_follows(head, layout);
    if (row->count == width && count_filled(row) == width) {
        if (!header_follows || how.header)
            return false;
        if (looks_like_data(head, layout))
            fail_at(head->file, first->line,
                    "'%.*s' looks like data, but a header follows; put the header first, or give "
                    "--no-header if there is none",
                    SHOWN(text_trim(first->text)));
    }
    if (header_follows)
        return true;
    // With no header to follow, a short row may be broken data, which must not vanish as a title.
    if (has_roles && (how.no_header || holds_number(row)))
        return false;
    return width > 1 && (filled_width(row) == 1 || (!has_roles && row->count < width));
}

static bool is_header(Head *head, Reading how, const Layout *layout, bool is_own)
{
    const HeadRow *first = head_row(head, 0);
    if (role_count(layout) == 0 || how.header)
        return true;
    // Pairs come from a filter, whatever was said of the user's own tables.
    if (how.no_header)
        return text_starts_with(first->text, "item1\titem2\t");
    if (names_are_known(layout, &first->cells))
        return true;
    if (!is_own && looks_like_data(head, layout))
        return false;
    if (!is_own)
        note_at(head->file, first->line,
                "this row is read as the header; if it is data, give --no-header");
    return true;
}

static void keep_header(Schema *schema, Head *head, const Layout *layout)
{
    const HeadRow *header = head_row(head, 0);
    const Cells *row = &header->cells;
    size_t corner = lacks_corner(head, layout);
    // Empty cells at the end, which spreadsheets leave behind, need not be in every row.
    size_t width = MAX(corner + filled_width(row), MIN(corner + row->count, schema->dialect.width));
    schema->dialect.width = width;
    schema->columns = allocate(width + MAX_ROLES, sizeof *schema->columns);
    head->header = (Cells){allocate(width, sizeof(Text)), .count = width};
    for (size_t column = 0; column < width; column++) {
        Text cell = column < corner ? text_of("") : row->cells[column - corner];
        head->header.cells[column] = cell;
        schema->columns[column] = (TableColumn){normal_name(cell), .spelling = text_copy(cell)};
    }
    const char *start = header->text.bytes;
    schema->header_line =
        text_copy(text_between(start, line_end(start, start + header->text.length)));
    // In one column of names, nothing tells the header from an item that is called like it.
    schema->rules.keeps_repeated_header |= schema->is_own && width == 1;
    head->passed++;
}

// Of a table of any kind: labels may follow events in one sheet.
static bool is_usual_header(const Cells *row, const Layout *layout)
{
    size_t usual = 0;
    for (size_t column = 0; column < row->count; column++)
        usual += is_usual_name(USUAL_IDS, row->cells[column]);
    return names_are_known(layout, row) || (role_count(layout) && usual > 1 && usual == row->count);
}

// A known header after a blank line, and unlike the first, starts another table. Letterboxd and
// others put a title and a table of one row, about the list, above the list itself.
static void find_second_table(Head *head, const Layout *layout)
{
    enum { MOST_GAPS = 3 }; // some files have one after each row
    for (size_t i = 1, gaps = 0; gaps < MOST_GAPS && i < head_sample(head); i++) {
        const HeadRow *above = head_row(head, i - 1), *row = head_row(head, i);
        bool has_gap = row->line > above->line + above->cells.lines;
        gaps += has_gap;
        if (!has_gap || holds_number(&row->cells) || !is_usual_header(&row->cells, layout) ||
            text_equal(text_trim(row->text), text_trim(head_row(head, 0)->text)))
            continue;
        if (i > 2 || head->passed == 0)
            fail_at(head->file, row->line, SECOND_TABLE);
        note_at(head->file, row->line, "the table starts here, and the rows above are skipped");
        head->passed += i;
        return;
    }
}

void find_header(Schema *schema, Head *head, Reading how, const Layout *layout)
{
    while (!schema->is_own && head->passed < MOST_TITLE_ROWS && head_row(head, 0) &&
           is_title(head, how, layout)) {
        note_at(head->file, head_row(head, 0)->line, "this row is skipped as a title");
        head->passed++;
    }
    find_second_table(head, layout);
    const HeadRow *first = head_row(head, 0);
    if (!first)
        fail_at(head->file, 0, NO_ROWS, layout->kind);
    if (MAX(first->cells.count, schema->dialect.width) > MAX_COLUMNS)
        fail_at(head->file, first->line, "more than %d columns; check the line ends", MAX_COLUMNS);

    head->first_line = first->line;
    if (is_header(head, how, layout, schema->is_own))
        keep_header(schema, head, layout);
    else
        schema->columns = allocate(schema->dialect.width + MAX_ROLES, sizeof *schema->columns);
    start_data_at(schema, head, 0);
    if (!head_row(head, 0) && head->is_whole && !layout->may_be_empty)
        fail_at(head->file, 0, NO_ROWS, layout->kind);
}
