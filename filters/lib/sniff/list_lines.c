#include "sniff/list_lines.h"

#include "base/memory.h"
#include "base/messages.h"
#include "sniff/cell_lists.h"
#include "sniff/flags.h"
#include "sniff/items.h"
#include "sniff/separator.h"
#include "sniff/usual_names.h"
#include "tsv/numbers.h"

#include <stdlib.h>

static size_t width_of(Head *head, size_t row)
{
    return head_row(head, row)->cells.count;
}

// The first row's width if nearly all have it, or else 0.
static size_t common_width(Head *head)
{
    size_t rows = head_rows(head, SAMPLE_ROWS), same = 0;
    for (size_t row = 0; row < rows; row++)
        same += width_of(head, row) == width_of(head, 0);
    return rows && is_nearly_all(same, rows) ? width_of(head, 0) : 0;
}

// Whether the rows from `first` on start with a whole number that is no item. Among items that are
// numbers too it has to count up, and in more lines than chance would have it do.
static bool starts_with_numbers(Head *head, size_t first)
{
    enum { CONVINCING = 10 };
    size_t end = head_rows(head, SAMPLE_ROWS), ids = 0, steps = 0, filled = 0, numbers = 0;
    uint64_t id = 0, last = 0;
    for (size_t row = first; row < end; row++, last = id) {
        ids += parse_count(head_cell(head, row, 0), &id);
        steps += row == first || id == last + 1;
        for (size_t column = 1; column < width_of(head, row); column++) {
            filled += !is_undefined(head_cell(head, row, column));
            numbers += parse_count(head_cell(head, row, column), &(uint64_t){0});
        }
    }
    if (end < first + 2 || filled == 0 || !is_nearly_all(ids, end - first))
        return false;
    bool counts_up = is_nearly_all(steps, end - first);
    return 2 * numbers >= filled ? counts_up && steps >= CONVINCING
                                 : counts_up || 10 * numbers <= filled;
}

static Text without_final_digits(Text cell)
{
    while (cell.length && is_digit(cell.bytes[cell.length - 1]))
        cell.length--;
    return cell;
}

// Whether the cells after the first count the columns, as in 0,1,2 or Item 1,Item 2,Item 3, while
// the next line has no cell of that form.
static bool counts_columns(Head *head)
{
    Text word = without_final_digits(head_cell(head, 0, 1));
    uint64_t number = 0, last = 0;
    for (size_t column = 1; column < width_of(head, 0); column++, last = number) {
        Text cell = head_cell(head, 0, column);
        if (!text_equal(without_final_digits(cell), word) ||
            !parse_count(text_between(cell.bytes + word.length, cell.bytes + cell.length),
                         &number) ||
            (column == 1 ? number > 2 : number != last + 1))
            return false;
    }
    for (size_t column = 1; column < width_of(head, 1); column++)
        if (head_cell(head, 1, column).length &&
            text_equal(without_final_digits(head_cell(head, 1, column)), word))
            return false;
    return width_of(head, 0) > 2;
}

// A header of items, above True and False or quantities. Among lists of numbers 0 would not fill
// most of the cells, and among names X and Yes are rare.
static bool find_flag_columns(ListLines *lines, Head *head)
{
    size_t width = common_width(head), rows = head_rows(head, SAMPLE_ROWS);
    size_t unset = 0, filled = 0, quantities = 0, names = 0;
    for (size_t column = 1; column < width; column++) {
        FlagCounts flags = count_flags(head, column, 1, rows);
        if (!is_nearly_all(rows - flags.of[NO_FLAG], rows) ||
            is_undefined(head_cell(head, 0, column)))
            return false;
        unset += flags.of[FLAG_UNSET] + flags.of[FLAG_BLANK];
        filled += rows - 1 - flags.of[FLAG_BLANK];
        quantities += flags.of[FLAG_QUANTITY];
        names += flag_of(head_cell(head, 0, column)) >= FLAG_QUANTITY;
    }
    FlagCounts first = count_flags(head, 0, 1, rows);
    if (!names || !filled || unset < quantities || (first.of[NO_FLAG] && width == 2))
        return false;
    lines->items = allocate(lines->item_count = width, sizeof *lines->items);
    for (size_t column = 0; column < width; column++)
        lines->items[column] = text_copy(head_cell(head, 0, column));
    // pandas and R write no name above their row numbers. Among quantities an item's column has
    // zeros, and ids have none but in the first row.
    size_t zeros = first.of[FLAG_UNSET] + first.of[FLAG_BLANK] -
                   (text_is(head_cell(head, 1, 0), "0") && text_is(head_cell(head, 2, 0), "1"));
    lines->has_ids = !*lines->items[0] || first.of[NO_FLAG] ||
                     (first.of[FLAG_QUANTITY] && (quantities == 0 || zeros == 0));
    return true;
}

// Each line is a whole list in one cell, perhaps after an id: `1,"tea,milk"`.
static bool find_list_column(ListLines *lines, Head *head, FirstCell first_cell)
{
    size_t width = common_width(head);
    if (width == 0 || (width > 1 && first_cell == FIRST_CELL_ITEM))
        return false;
    Names *cells = head_values(head, one_column(width - 1), head_rows(head, SAMPLE_ROWS));
    ItemLists found = find_item_lists(
        cells, width == 1 || (width == 2 && starts_with_numbers(head, 1)) ? 0 : MORE_THAN_A_NAME);
    if (found.mark && *found.mark != ' ' && 3 * found.lists >= names_count(cells)) {
        if (width > 2)
            fail_at(head->file, 0,
                    "this is a table with lists in column %zu, which needs no import; give it to "
                    "kin-cooccur with --columns list=COLUMN,item=%zu",
                    width, width);
        lines->mark = found.mark;
        lines->has_ids = width == 2;
    }
    names_free(cells);
    return lines->mark;
}

static void check_items(Head *head, const ListLines *lines)
{
    Names *items = names_new();
    for (size_t row = 0; !lines->mark && row < head_rows(head, SAMPLE_ROWS); row++)
        for (size_t column = lines->has_ids; column < width_of(head, row); column++)
            names_add(items, head_cell(head, row, column));
    char *why = why_not_items(items, 0);
    if (why)
        fail_at(head->file, 0, "%s; give --separator, or see kin-import json", why);
    names_free(items);
}

ListLines sniff_list_lines(const char *file, Text text, size_t skipped, Reading how,
                           FirstCell first_cell)
{
    ListLines lines = {0};
    lines.dialect = find_ragged_dialect(file, text, how.separator, &lines.mark);
    Head head = {file, text, .dialect = &lines.dialect, .lines_split = skipped};
    bool may_have_header = head_row(&head, 1) && !how.no_header;
    bool has_flags = may_have_header && find_flag_columns(&lines, &head), has_header = has_flags;
    if (!has_flags && !lines.mark && find_list_column(&lines, &head, first_cell)) {
        Text name = head_cell(&head, 0, lines.has_ids);
        has_header = is_usual_name(USUAL_ITEMS " *items *list " USUAL_LISTS, name);
        note_at(file, 0, "the cells of column %d are read as lists of items, split by '%s'",
                lines.has_ids + 1, lines.mark);
    }
    has_header =
        may_have_header &&
        (has_header || counts_columns(&head) ||
         (!parse_count(head_cell(&head, 0, 0), &(uint64_t){0}) && starts_with_numbers(&head, 1)));
    const HeadRow *top = head_row(&head, 0);
    if (has_header && !how.header)
        note_at(file, top->line, "%s; if not, give --no-header",
                has_flags ? "read as the names of the items, above their flags"
                          : "passed over as a header");
    head.passed = top && (has_header || how.header);
    lines.lines_before = head.passed ? top->line : skipped + (stated_separator(text) != '\0');
    lines.is_padded = common_width(&head) > 0;
    if (first_cell != FIRST_CELL_AUTO)
        lines.has_ids = first_cell == FIRST_CELL_ID;
    else if (!has_flags && !lines.has_ids)
        lines.has_ids = lines.is_numbered = starts_with_numbers(&head, 0);
    if (lines.has_ids && first_cell == FIRST_CELL_AUTO)
        note_at(file, 0, "each line starts with its number or id; if not, give --first-cell item");
    if (!how.separator)
        check_items(&head, &lines);
    head_free(&head);
    return lines;
}
