// Splits a block of text into cells. Most rows need only the places of their separators, which
// are found 64 bytes at a time; split_row() takes those that need more care.
#include "base/memory.h"
#include "tables/table_parts.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef char Bytes __attribute__((vector_size(16)));
typedef signed char Matches __attribute__((vector_size(16)));

static inline Bytes load_bytes(const char *at)
{
    Bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

// One bit for each byte.
static inline uint64_t match_bits(Matches matches)
{
#ifdef __SSE2__
    return (uint64_t)_mm_movemask_epi8((__m128i)matches);
#else
    uint64_t half[2];
    memcpy(half, &matches, sizeof half);
    const uint64_t tops = 0x8080808080808080U, gather = 0x0002040810204081U;
    return ((half[0] & tops) * gather >> 56) | ((half[1] & tops) * gather >> 56) << 8;
#endif
}

// Lists the offsets of every separator, CR and LF, and returns whether there is a quote.
VECTORISED static bool find_breaks(const Dialect *dialect, Text text, uint32_t *breaks)
{
    char mark = dialect->separator[0];
    size_t last = dialect->separator_length - 1;
    Matches quotes = {0};
    for (size_t offset = 0; offset < text.length; offset += 64) {
        uint64_t bits = 0;
#pragma GCC unroll 4
        for (size_t part = 0; part < 64; part += sizeof(Bytes)) {
            const char *at = text.bytes + offset + part;
            Bytes bytes = load_bytes(at);
            Matches separators = (bytes == mark) & (load_bytes(at + last) == mark);
            bits |= match_bits(separators | (bytes == '\n') | (bytes == '\r')) << part;
            quotes |= bytes == '"';
        }
        // Eight at a time whether or not there are as many, which spares a branch for each.
        uint32_t *out = breaks;
        breaks += __builtin_popcountll(bits);
        do {
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++, bits &= bits - 1)
                *out++ = (uint32_t)offset + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
        } while (bits);
    }
    // Enough for a row that starts in the last line to run into.
    for (size_t i = 0; i <= dialect->width; i++)
        breaks[i] = (uint32_t)text.length;
    return match_bits(quotes) != 0;
}

static inline bool has_quote(Text text)
{
    uint64_t bits = match_bits(load_bytes(text.bytes) == '"') |
                    match_bits(load_bytes(text.bytes + sizeof(Bytes)) == '"') << sizeof(Bytes);
    if (text.length > 2 * sizeof(Bytes))
        return memchr(text.bytes, '"', text.length) != NULL;
    return bits & ((UINT64_C(1) << text.length) - 1);
}

// Takes the quotes off cells like "this". False if a cell needs more than that.
static inline bool strip_quotes(Text *cells, size_t width)
{
    for (Text *cell = cells; cell < cells + width; cell++) {
        if (cell->bytes[0] == ' ' && has_quote(*cell))
            return false;
        if (cell->bytes[0] != '"')
            continue;
        if (cell->length < 2 || cell->bytes[cell->length - 1] != '"')
            return false;
        *cell = (Text){cell->bytes + 1, cell->length - 2};
        if (has_quote(*cell))
            return false;
    }
    return true;
}

// A row that starts so may be blank, or a header repeated after a byte order mark.
static inline bool starts_oddly(Text cell)
{
    unsigned char first = (unsigned char)cell.bytes[0];
    return cell.length == 0 || first <= ' ' || first == 0xef || first == 0xc2;
}

static bool repeats_header(const Table *table, const Cells *row)
{
    for (size_t column = 0; table->header && column < table->dialect.width; column++)
        if (column >= row->count || !text_equal(row->cells[column], table->header_cells[column]))
            return false;
    return table->header != NULL;
}

// Where splitting has got to.
typedef struct {
    size_t offset, line;
    const uint32_t *next_break;
} Place;

// Adds rows until one needs care, or the text ends, or there is no room for more.
__attribute__((always_inline)) static inline Place
add_plain_rows(const Table *table, Block *block, Place place, bool has_quotes, size_t width)
{
    const char *text = block->text.bytes;
    const char mark = table->dialect.separator[0];
    const size_t step = table->dialect.separator_length, stride = block->rows.stride;
    size_t count = block->rows.count;
    Text *cells = block->rows.cells + count * stride;
    for (const size_t room = block->row_capacity; count < room; count++, cells += stride) {
        size_t start = place.offset, end = 0;
        bool plain = memcmp(text + start, table->header_start, sizeof table->header_start) != 0;
#pragma GCC unroll 5
        for (size_t column = 0; column < width; column++, start = end + step) {
            end = place.next_break[column];
            if (end < start || (column + 1 < width ? text[end] != mark : !is_line_end(text[end]))) {
                plain = false;
                break;
            }
            cells[column] = (Text){text + start, end - start};
        }
        if (!plain || (has_quotes && !strip_quotes(cells, width)) || starts_oddly(cells[0]))
            break;
        block->row_line[count] = (uint32_t)place.line++;
        place.offset = end + 1;
        place.next_break += width;
        if (text[end] == '\r' && text[end + 1] == '\n') {
            place.offset++;
            place.next_break++;
        }
    }
    block->rows.count = count;
    return place;
}

// The usual widths get loops of their own, which the compiler unrolls.
static Place add_rows(const Table *table, Block *block, Place place, bool has_quotes)
{
    switch (table->dialect.width) {
    case 2:
        return add_plain_rows(table, block, place, has_quotes, 2);
    case 3:
        return add_plain_rows(table, block, place, has_quotes, 3);
    case 5:
        return add_plain_rows(table, block, place, has_quotes, 5);
    default:
        return add_plain_rows(table, block, place, has_quotes, table->dialect.width);
    }
}

// Extends the last column over the cells that follow it, unless one of them was quoted.
static bool take_rest(const Block *block, Cells *row, size_t width)
{
    uintptr_t text = (uintptr_t)block->text.bytes;
    for (size_t column = width - 1; column < row->count; column++)
        if ((uintptr_t)row->cells[column].bytes - text > block->text.length)
            return false;
    Text last = row->cells[row->count - 1];
    row->cells[width - 1] = text_between(row->cells[width - 1].bytes, last.bytes + last.length);
    return true;
}

static Place add_row_with_care(const Table *table, Block *block, Place place)
{
    const char *text = block->text.bytes;
    Cells *row = &block->careful;
    const char *next = split_row(&table->dialect, text + place.offset, text + block->text.length,
                                 row, &block->unquoted);
    size_t width = table->dialect.width, filled = filled_width(row);
    if (filled > width && table->layout.last_cell_takes_rest && take_rest(block, row, width))
        filled = width;
    if (filled > width || (filled > 0 && row->count < width)) {
        block->bad_width = row->count;
        block->bad_line = place.line;
    } else if (filled > 0 && !repeats_header(table, row)) {
        Rows *rows = &block->rows;
        memcpy(rows->cells + rows->count * rows->stride, row->cells, width * sizeof(Text));
        block->row_line[rows->count++] = (uint32_t)place.line;
    }
    if (row->swallows_rows && !block->swallowing_line)
        block->swallowing_line = place.line + 1;

    place.offset = (size_t)(next - text);
    place.line += row->lines;
    while (*place.next_break < place.offset)
        place.next_break++;
    return place;
}

static void join_columns(const Table *table, Block *block)
{
    Rows *rows = &block->rows;
    Buffer *joined = &block->joined;
    joined->length = 0;
    for (size_t i = 0; i < rows->count * table->join_count; i++) {
        size_t row = i / table->join_count, start = joined->length;
        const Join *join = &table->joins[i % table->join_count];
        for (size_t part = 0; part < join->count; part++) {
            buffer_add(joined, text_of(part ? " + " : ""));
            buffer_add(joined, cell_text(rows, row, join->columns[part]));
        }
        rows->cells[row * rows->stride + table->dialect.width + i % table->join_count].length =
            joined->length - start;
    }
    // Only now has the buffer stopped moving.
    memset(buffer_room(joined, BLOCK_PADDING), 0, BLOCK_PADDING);
    const char *at = joined->bytes;
    for (size_t row = 0; row < rows->count; row++) {
        for (size_t column = table->dialect.width; column < rows->stride; column++) {
            Text *cell = &rows->cells[row * rows->stride + column];
            cell->bytes = at;
            at += cell->length;
        }
    }
}

void split_block(const Table *table, Block *block)
{
    size_t length = block->text.length, stride = table->dialect.width + table->join_count;
    memset(buffer_room(&block->text, BLOCK_PADDING), 0, BLOCK_PADDING);
    block->unquoted.length = 0;
    buffer_room(&block->unquoted, length + BLOCK_PADDING);
    block->breaks = grow(block->breaks, &block->break_capacity, length + stride + BLOCK_PADDING,
                         sizeof *block->breaks);
    bool has_quotes = find_breaks(&table->dialect, buffer_text(&block->text), block->breaks);

    Rows *rows = &block->rows;
    *rows = (Rows){table, 0, stride, rows->cells};
    block->bad_width = block->swallowing_line = 0;
    Place place = {.next_break = block->breaks};
    while (place.offset < length && !block->bad_width) {
        if (rows->count == block->row_capacity) {
            block->row_capacity = 2 * block->row_capacity + 1;
            block->row_line = reallocate(block->row_line, block->row_capacity, sizeof(uint32_t));
            rows->cells = reallocate(rows->cells, block->row_capacity * stride, sizeof(Text));
        }
        place = add_rows(table, block, place, has_quotes);
        if (place.offset < length && rows->count < block->row_capacity)
            place = add_row_with_care(table, block, place);
    }
    block->line_count = place.line;
    if (table->join_count)
        join_columns(table, block);
}
