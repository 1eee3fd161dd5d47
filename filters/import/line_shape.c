#include "import/line_shape.h"

#include "base/memory.h"
#include "base/messages.h"
#include "import/line_cells.h"
#include "tsv/numbers.h"

#include <stdlib.h>
#include <strings.h>

// Where the items are numbers too, fewer lines could count up by chance.
enum { LEAST_COUNTED_LINES = 10 };

// What some lines hold.
typedef struct {
    size_t lines, width;
    bool is_ragged;
    // Of the first cells: how many are whole numbers, one more than the one above, and each flag.
    size_t numbers, steps, first_flags[FLAG_QUANTITY + 1];
    uint64_t first_number, last_number;
    // Of the other cells.
    size_t filled, inner_numbers, flags[FLAG_QUANTITY + 1];
} Tally;

Flag flag_in(Text cell)
{
    // The usual spellings first, since a wide table has hundreds of flags for each item.
    if (text_is(cell, "False") || text_is(cell, "0") || cell.length == 0)
        return FLAG_FALSE;
    if (text_is(cell, "1") || text_is_like_any(cell, "true t yes y x"))
        return FLAG_TRUE;
    if (text_is_like_any(cell, "false f no n ?") || is_undefined(cell))
        return FLAG_FALSE;
    double number = 0;
    if (!parse_number(cell, '.', &number) || number < 0)
        return NO_FLAG;
    return number == 0 ? FLAG_FALSE : number == 1 ? FLAG_TRUE : FLAG_QUANTITY;
}

static void tally_line(Tally *tally, LineCells *cells, Text line)
{
    size_t width = 0;
    cells->rest = line;
    for (Text cell; next_line_cell(cells, &cell); width++) {
        uint64_t number = 0;
        bool is_number = parse_count(cell, &number);
        if (width == 0) {
            tally->numbers += is_number;
            tally->steps += is_number && tally->lines > 0 && number == tally->last_number + 1;
            tally->first_number = tally->lines ? tally->first_number : number;
            tally->last_number = number;
            tally->first_flags[flag_in(cell)]++;
        } else {
            tally->filled += !is_undefined(cell);
            tally->inner_numbers += is_number;
            tally->flags[tally->flags[NO_FLAG] ? NO_FLAG : flag_in(cell)]++; // one settles it
        }
    }
    tally->is_ragged |= tally->lines++ > 0 && width != tally->width;
    tally->width = width;
}

// Without the flags, which are only looked for under a header.
static Tally joined(Tally first, Tally rest)
{
    return (Tally){
        .lines = first.lines + rest.lines,
        .width = first.width,
        .is_ragged = rest.is_ragged || (rest.lines > 0 && rest.width != first.width),
        .numbers = first.numbers + rest.numbers,
        .steps = rest.steps + (rest.first_number == first.last_number + 1),
        .filled = first.filled + rest.filled,
        .inner_numbers = first.inner_numbers + rest.inner_numbers,
    };
}

static bool holds_flags(const Tally *first, const Tally *rest)
{
    const size_t *flags = rest->flags;
    // Among lists of numbers, 0 would not fill most of the cells. Among names, X and Yes are rare.
    return rest->lines > 0 && !rest->is_ragged && rest->width == first->width &&
           flags[NO_FLAG] == 0 && flags[FLAG_FALSE] >= flags[FLAG_QUANTITY] && rest->filled > 0 &&
           (rest->first_flags[NO_FLAG] == 0 || rest->width > 2) &&
           first->filled + 1 == first->width &&
           first->flags[NO_FLAG] + first->flags[FLAG_QUANTITY] > 0;
}

static bool has_ids_beside_flags(const Tally *tally)
{
    const size_t *first = tally->first_flags;
    // In a table of quantities, an item's column has zeros, and ids have none unless they count up
    // from 0.
    return first[NO_FLAG] > 0 || (first[FLAG_QUANTITY] > 0 &&
                                  (tally->flags[FLAG_QUANTITY] == 0 || first[FLAG_FALSE] == 0 ||
                                   tally->steps + 1 == tally->lines));
}

static bool starts_with_numbers(const Tally *tally)
{
    if (tally->numbers < tally->lines || tally->lines < 2 || tally->filled == 0)
        return false;
    bool counts_up = tally->steps + 1 == tally->lines;
    if (2 * tally->inner_numbers >= tally->filled)
        return counts_up && tally->lines >= LEAST_COUNTED_LINES;
    return counts_up || 10 * tally->inner_numbers <= tally->filled;
}

static Text without_final_digits(Text cell)
{
    while (cell.length && cell.bytes[cell.length - 1] >= '0' && cell.bytes[cell.length - 1] <= '9')
        cell.length--;
    return cell;
}

// Whether the cells after the first count the columns, as in 0,1,2 or Item 1,Item 2,Item 3, while
// the next line has no cell of that form.
static bool counts_columns(LineCells *cells, Text line, Text next_line)
{
    char *word = NULL;
    uint64_t previous = 0, number = 0;
    size_t column = 1;
    bool counts = true;
    Text cell;
    cells->rest = line;
    for (next_line_cell(cells, &cell); counts && next_line_cell(cells, &cell); column++) {
        Text stem = without_final_digits(cell);
        word = word ? word : text_copy(stem);
        counts = text_is(stem, word) &&
                 parse_count(text_between(cell.bytes + stem.length, cell.bytes + cell.length),
                             &number) &&
                 (column == 1 ? number <= 2 : number == previous + 1);
        previous = number;
    }
    counts &= column > 2;
    cells->rest = next_line;
    for (next_line_cell(cells, &cell); counts && next_line_cell(cells, &cell);)
        counts = !cell.length || !text_is(without_final_digits(cell), word);
    free(word);
    return counts;
}

static char **header_cells(LineCells *cells, Text line, size_t width)
{
    char **items = allocate(width, sizeof *items), **item = items;
    cells->rest = line;
    for (Text cell; next_line_cell(cells, &cell);)
        *item++ = text_copy(cell);
    return items;
}

static bool next_filled_line(LineBlock *block, Text *line)
{
    while (block_next(block, line))
        if (text_trim(*line).length)
            return true;
    return false;
}

static void note_shape(const LineShape *shape, const char *file, const ImportOptions *options)
{
    if (shape->items)
        note_at(file, shape->header_line,
                "read as the names of the items, above their flags; if not, give --no-header");
    else if (shape->header_line && !options->reading.header)
        note_at(file, shape->header_line, "passed over as a header; if not, give --no-header");
    if (shape->is_numbered && options->first_cell == FIRST_CELL_AUTO)
        note_at(file, 0, "each line starts with its number or id; if not, give --first-cell item");
}

LineShape find_line_shape(LineBlock block, const ImportOptions *options)
{
    const char *given = options->reading.separator;
    if (given && (strcmp(given, "tab") == 0 || strcmp(given, "\\t") == 0))
        given = "\t";
    LineShape shape = {.separator =
                           text_of(given ? given : guess_cell_separator(block.rest, block.file))};
    LineCells cells = {.separator = shape.separator};
    Text top, second = {0};
    if (!next_filled_line(&block, &top))
        return shape;
    size_t top_number = block.number;
    Tally first = {0}, rest = {0};
    tally_line(&first, &cells, top);
    for (Text line; next_filled_line(&block, &line);) {
        tally_line(&rest, &cells, line);
        second = second.bytes ? second : line;
    }
    Tally all = joined(first, rest);

    bool may_have_header = rest.lines > 0 && !options->reading.no_header;
    bool has_flags = may_have_header && holds_flags(&first, &rest);
    if (has_flags || options->reading.header ||
        (may_have_header && ((first.numbers == 0 && starts_with_numbers(&rest)) ||
                             counts_columns(&cells, top, second))))
        shape.header_line = top_number;
    const Tally *data = shape.header_line ? &rest : &all;
    shape.width = data->width;
    shape.items = has_flags ? header_cells(&cells, top, shape.width) : NULL;
    shape.is_padded = !data->is_ragged;
    if (options->first_cell != FIRST_CELL_AUTO)
        shape.is_numbered = options->first_cell == FIRST_CELL_ID;
    else if (has_flags) // pandas and R write no name above their row numbers
        shape.is_numbered = !*shape.items[0] || has_ids_beside_flags(&rest);
    else
        shape.is_numbered = starts_with_numbers(data);
    note_shape(&shape, block.file, options);
    free(cells.unquoted.bytes);
    return shape;
}

void line_shape_free(LineShape *shape)
{
    for (size_t i = 0; shape->items && i < shape->width; i++)
        free(shape->items[i]);
    free(shape->items);
    shape->items = NULL;
}
