// Most rows need only the places of their separators; split_row() takes those that need more care.
#include "tsv/block.h"

#include "base/memory.h"
#include "base/threads.h"
#include "tsv/breaks.h"

#include <stdlib.h>

// Stands between the parts of a joined cell, and keeps 1+23 apart from 12+3.
#define JOINT " \u2502 "

Splitter splitter_for(const Schema *schema)
{
    Splitter splitter = {schema, .dialect = schema->dialect};
    for (size_t role = 0; role < MAX_ROLES; role++)
        splitter.join_count += schema->fields[role].count > 1;
    for (size_t byte = 0; byte < LENGTH(splitter.may_be_blank); byte++)
        splitter.may_be_blank[byte] = byte <= ' ' || byte == 0xc2 || byte == 0xef ||
                                      byte == (size_t)schema->dialect.separator;
    const char *line = schema->header_line ? schema->header_line : "\n";
    size_t length = strcspn(line, (char[]){schema->dialect.separator, '\0'});
    splitter.header_length = MIN(length + (line[length] != '\0'), sizeof splitter.header_start);
    memcpy(splitter.header_start, line, splitter.header_length);
    memset(&splitter.header_mask, 0xff, MIN(splitter.header_length, sizeof splitter.header_mask));
    return splitter;
}

// A row that starts so may be blank, or the header again, perhaps after a byte order mark.
static inline bool starts_oddly(const Splitter *splitter, const char *row)
{
    return splitter->may_be_blank[(unsigned char)*row] ||
           (((load_word(row) ^ load_word(splitter->header_start)) & splitter->header_mask) == 0 &&
            padded_equal((Text){row, splitter->header_length},
                         (Text){splitter->header_start, splitter->header_length}));
}

// With as many breaks as full rows would have, and a line feed at each row's end, no other break
// can be one. So every line has the table's width.
static bool is_regular(const Splitter *splitter, const Block *block, Findings found)
{
    const char *text = block->text.bytes;
    const size_t width = splitter->dialect.width;
    if (found.has_quotes || found.has_returns || splitter->dialect.separator_length > 1 ||
        splitter->join_count || found.breaks != found.line_feeds * width ||
        text[block->length - 1] != '\n')
        return false;
    for (const int32_t *before = block->breaks; before < block->breaks + found.breaks;
         before += width)
        if (text[before[width]] != '\n' || starts_oddly(splitter, text + before[0] + 1))
            return false;
    return true;
}

// Takes the quotes off a cell like "this". False if it needs more than that.
static inline bool strip_quotes(const char *text, int32_t *start, int32_t *end)
{
    char first = text[*start];
    if (first == '"') {
        if (*end - *start < 2 || text[*end - 1] != '"')
            return false;
        ++*start;
        --*end;
    }
    return (first != '"' && first != ' ') ||
           !padded_holds(text_between(text + *start, text + *end), '"');
}

// Where splitting has got to.
typedef struct {
    int32_t offset;
    uint32_t line;
    const int32_t *next_break;
} Place;

// Adds rows until one needs care, or the text ends, or there is no room for more.
INLINED Place add_plain_rows(const Splitter *splitter, Block *block, Place place, bool has_quotes,
                             size_t width)
{
    const char *text = block->text.bytes, mark = splitter->dialect.separator;
    const int32_t step = (int32_t)splitter->dialect.separator_length;
    const size_t stride = block->rows.stride, room = block->row_capacity;
    size_t count = block->rows.count;
    int32_t *before = block->before + count * stride, *after = block->after + count * stride;
    for (; count < room && !starts_oddly(splitter, text + place.offset);
         before += stride, after += stride) {
        int32_t start = place.offset;
        size_t column = 0;
#pragma GCC unroll 5
        for (; column < width; start = place.next_break[column++] + step) {
            int32_t end = place.next_break[column];
            if (end < start || (column + 1 < width ? text[end] != mark : !is_line_end(text[end])) ||
                (has_quotes && !strip_quotes(text, &start, &end)) || (column == 0 && end == start))
                break;
            before[column] = start - 1;
            after[column] = end;
        }
        if (column < width)
            break;
        block->row_line[count++] = place.line++;
        place.next_break += width;
        place.offset = place.next_break[-1] + 1;
        if (text[place.offset - 1] == '\r' && text[place.offset] == '\n') {
            place.offset++;
            place.next_break++;
        }
    }
    block->rows.count = count;
    return place;
}

// The usual widths get loops of their own, which the compiler unrolls.
static Place add_rows(const Splitter *splitter, Block *block, Place place, bool has_quotes)
{
    switch (splitter->dialect.width) {
    case 2:
        return add_plain_rows(splitter, block, place, has_quotes, 2);
    case 3:
        return add_plain_rows(splitter, block, place, has_quotes, 3);
    case 5:
        return add_plain_rows(splitter, block, place, has_quotes, 5);
    default:
        return add_plain_rows(splitter, block, place, has_quotes, splitter->dialect.width);
    }
}

static bool repeats_header(const Schema *schema, const Cells *row)
{
    if (!schema->header_line || schema->rules.keeps_repeated_header)
        return false;
    for (size_t column = 0; column < schema->dialect.width; column++)
        if (column >= row->count || !text_is(row->cells[column], schema->columns[column].spelling))
            return false;
    return true;
}

static bool lies_in(const Buffer *buffer, Text cell)
{
    return (uintptr_t)cell.bytes - (uintptr_t)buffer->bytes <= buffer->length;
}

// Extends the last column over the cells that follow it, unless one of them was quoted.
static bool take_rest(const Block *block, Cells *row, size_t width)
{
    for (size_t column = width - 1; column < row->count; column++)
        if (!lies_in(&block->text, row->cells[column]))
            return false;
    Text last = row->cells[row->count - 1];
    row->cells[width - 1] = text_between(row->cells[width - 1].bytes, last.bytes + last.length);
    return true;
}

// An unquoted cell is given the place that it will have once those follow the text.
static void keep_row(Block *block, const Cells *row, size_t width, uint32_t line)
{
    size_t first = block->rows.count * block->rows.stride;
    for (size_t column = 0; column < width; column++) {
        Text cell = column < row->count ? row->cells[column] : (Text){block->text.bytes, 0};
        size_t offset = lies_in(&block->text, cell)
                            ? (size_t)(cell.bytes - block->text.bytes)
                            : block->text.length + (size_t)(cell.bytes - block->unquoted.bytes);
        block->before[first + column] = (int32_t)offset - 1;
        block->after[first + column] = (int32_t)(offset + cell.length);
    }
    block->row_line[block->rows.count++] = line;
}

static Place add_row_with_care(const Splitter *splitter, Block *block, Place place)
{
    const char *text = block->text.bytes;
    Cells *row = &block->careful;
    const char *next = split_row(&splitter->dialect, text + place.offset, text + block->length, row,
                                 &block->unquoted);
    const RowRules *rules = &splitter->schema->rules;
    size_t width = splitter->dialect.width, filled = filled_width(row);
    if (filled > width && rules->last_cell_takes_rest && take_rest(block, row, width))
        filled = width;
    if (is_remark(&splitter->dialect, row)) {
        block->remarks++;
    } else if (filled > width || (filled > 0 && row->count < rules->fewest_cells)) {
        block->bad_width = row->count;
        block->bad_line = place.line;
    } else if (filled > 0 && !repeats_header(splitter->schema, row)) {
        keep_row(block, row, width, place.line);
        block->short_rows += row->count < width;
    }
    if (row->swallows_rows && !block->swallowing_line)
        block->swallowing_line = place.line + 1;

    place.offset = (int32_t)(next - text);
    place.line += (uint32_t)row->lines;
    while (*place.next_break < place.offset)
        place.next_break++;
    return place;
}

static Text block_cell(const Block *block, size_t cell)
{
    const char *text = block->text.bytes;
    return text_between(text + block->before[cell] + 1, text + block->after[cell]);
}

static bool repeats_row_above(const Block *block, const RoleColumns *field, size_t first)
{
    for (size_t part = 0; first > 0 && part < field->count; part++) {
        size_t cell = first + field->columns[part];
        if (!text_equal(block_cell(block, cell), block_cell(block, cell - block->rows.stride)))
            return false;
    }
    return first > 0;
}

// Joined cells name lists, whose rows mostly follow one another and can then share one text.
static void join_cells(Block *block, const RoleColumns *field, size_t column)
{
    const size_t stride = block->rows.stride;
    for (size_t first = 0; first < block->rows.count * stride; first += stride) {
        size_t joined = first + column;
        if (repeats_row_above(block, field, first)) {
            block->before[joined] = block->before[joined - stride];
            block->after[joined] = block->after[joined - stride];
            continue;
        }
        block->before[joined] = (int32_t)block->text.length - 1;
        for (size_t part = 0; part < field->count; part++) {
            size_t cell = first + field->columns[part];
            // Room first, so that the cell does not move while it is copied.
            buffer_room(&block->text, block_cell(block, cell).length + sizeof JOINT);
            buffer_add(&block->text, text_of(part ? JOINT : ""));
            buffer_add(&block->text, text_trim(block_cell(block, cell)));
        }
        block->after[joined] = (int32_t)block->text.length;
    }
}

static void pad(Buffer *text)
{
    memset(buffer_room(text, BLOCK_PADDING), 0, BLOCK_PADDING);
    text->length += BLOCK_PADDING;
}

static void split_row_by_row(const Splitter *splitter, Block *block, Findings found)
{
    Rows *rows = &block->rows;
    for (size_t i = 1; i <= rows->stride + 1; i++) // for a row in the last line to run into
        block->breaks[found.breaks + i] = (int32_t)block->length;
    block->unquoted.length = 0;
    buffer_room(&block->unquoted, block->length);

    Place place = {.next_break = block->breaks + 1};
    while ((size_t)place.offset < block->length && !block->bad_width) {
        if (rows->count == block->row_capacity) {
            size_t capacity = block->row_capacity = 2 * block->row_capacity + 1;
            block->row_line = reallocate(block->row_line, capacity, sizeof(uint32_t));
            block->before = reallocate(block->before, capacity * rows->stride, sizeof(int32_t));
            block->after = reallocate(block->after, capacity * rows->stride, sizeof(int32_t));
        }
        place = add_rows(splitter, block, place, found.has_quotes);
        if ((size_t)place.offset < block->length && rows->count < block->row_capacity)
            place = add_row_with_care(splitter, block, place);
    }
    block->line_count = place.line;

    buffer_add(&block->text, buffer_text(&block->unquoted));
    for (size_t role = 0; role < MAX_ROLES; role++)
        if (splitter->schema->fields[role].count > 1)
            join_cells(block, &splitter->schema->fields[role],
                       field_column(splitter->schema, role));
    pad(&block->text);
}

void split_block(const Splitter *splitter, Block *block)
{
    size_t stride = splitter->dialect.width + splitter->join_count;
    block->length = block->text.length;
    pad(&block->text);
    block->breaks = grow(block->breaks, &block->break_capacity, block->text.length + stride,
                         sizeof *block->breaks);
    block->breaks[0] = -1;
    Findings found = find_breaks(&splitter->dialect, (Text){block->text.bytes, block->length},
                                 block->breaks + 1);

    block->bad_width = block->swallowing_line = block->remarks = block->short_rows = 0;
    block->is_regular = is_regular(splitter, block, found);
    block->rows = (Rows){block->rows.table, .stride = stride};
    if (block->is_regular)
        block->rows.count = block->line_count = found.line_feeds;
    else
        split_row_by_row(splitter, block, found);
    block->rows.text = block->text.bytes;
    block->rows.before = block->is_regular ? block->breaks : block->before;
    block->rows.after = block->is_regular ? block->breaks + 1 : block->after;
}

void block_free(Block *block)
{
    free(block->text.bytes);
    free(block->unquoted.bytes);
    free(block->before);
    free(block->after);
    free(block->row_line);
    free(block->breaks);
    free(block->careful.cells);
}
