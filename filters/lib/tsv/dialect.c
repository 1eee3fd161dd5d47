#include "tsv/dialect.h"

#include "base/memory.h"
#include "base/padded.h"

#include <stdlib.h>

const char *line_end(const char *at, const char *end)
{
    for (; end - at >= (ptrdiff_t)sizeof(Bytes); at += sizeof(Bytes)) {
        uint64_t found = match_bits((load_bytes(at) == '\n') | (load_bytes(at) == '\r'));
        if (found)
            return at + __builtin_ctzll(found);
    }
    while (at < end && !is_line_end(*at))
        at++;
    return at;
}

const char *next_line(const char *at, const char *end)
{
    return at + (at < end) + (end - at >= 2 && at[0] == '\r' && at[1] == '\n');
}

const char *closing_quote(const char *opening, const char *end)
{
    end = opening + MIN(end - opening, MAX_QUOTED_BYTES);
    for (const char *at = opening + 1; (at = memchr(at, '"', (size_t)(end - at))); at += 2)
        if (at + 1 == end || at[1] != '"')
            return at;
    return NULL;
}

static const char *skip_spaces(const char *at, const char *end)
{
    while (at < end && *at == ' ')
        at++;
    return at;
}

static const char *cell_end(const Dialect *dialect, const char *at, const char *end)
{
    char mark = dialect->separator[0];
    size_t last = dialect->separator_length - 1;
    while (at < end && !is_line_end(*at) && !(*at == mark && at + last < end && at[last] == mark))
        at++;
    return at;
}

// The quote that closes the cell which starts at `at`, or NULL if this is no quoted cell.
static const char *cell_closing(const Dialect *dialect, const char *at, const char *end)
{
    const char *closing = at < end && *at == '"' ? closing_quote(at, end) : NULL;
    if (!closing)
        return NULL;
    const char *after = skip_spaces(closing + 1, end);
    return cell_end(dialect, after, MIN(after + 2, end)) == after ? closing : NULL;
}

static Text unquote(const char *opening, const char *closing, Buffer *unquoted, size_t *lines)
{
    char *start = unquoted->bytes + unquoted->length, *out = start;
    for (const char *at = opening + 1; at < closing;) {
        bool line_ends = is_line_end(*at);
        *out++ = (char)(line_ends || *at == '\t' ? ' ' : *at);
        *lines += line_ends;
        at = line_ends ? next_line(at, closing) : at + 1 + (*at == '"');
    }
    unquoted->length += (size_t)(out - start);
    return text_between(start, out);
}

typedef enum { QUOTES_WITHIN_CELLS, QUOTES_ACROSS_CELLS } Quoting;

// Sets *crossed if a quoted cell holds a separator or a line break.
static const char *split_with(const Dialect *dialect, Quoting quoting, const char *at,
                              const char *end, Cells *row, Buffer *unquoted, bool *crossed)
{
    *row = (Cells){row->cells, .capacity = row->capacity, .lines = 1};
    for (;; at += dialect->separator_length) {
        const char *start = skip_spaces(at, end);
        at = cell_end(dialect, start, end);
        const char *closing =
            cell_closing(dialect, start, quoting == QUOTES_ACROSS_CELLS ? end : at);
        Text cell = text_between(start, at);
        if (closing) {
            *crossed |= closing > at;
            cell = unquote(start, closing, unquoted, &row->lines);
            at = skip_spaces(closing + 1, end);
        }
        if (row->count == row->capacity)
            row->cells = grow(row->cells, &row->capacity, row->count + 1, sizeof *row->cells);
        row->cells[row->count++] = text_trim(cell);
        if (at == end || is_line_end(*at))
            return next_line(at, end);
    }
}

// Cells in the line at *at if quotes are ignored, or 0 if it is blank. Moves on to the next line.
static size_t literal_width(const Dialect *dialect, const char **at, const char *end)
{
    const char *start = *at, *stop = line_end(start, end);
    size_t width = 1;
    for (const char *cell = start; (cell = cell_end(dialect, cell, stop)) < stop; width++)
        cell += dialect->separator_length;
    *at = next_line(stop, end);
    return text_trim(text_between(start, stop)).length ? width : 0;
}

static bool lines_are_rows(const Dialect *dialect, const char *at, const char *end)
{
    while (at < end) {
        size_t width = literal_width(dialect, &at, end);
        if (width != 0 && width != dialect->width)
            return false;
    }
    return true;
}

// Programs that write commas or semicolons quote as CSV does. With tabs, most write names bare.
static bool quotes_are_usual(const Dialect *dialect)
{
    return dialect->separator[0] == ',' || dialect->separator[0] == ';';
}

const char *split_row(const Dialect *dialect, const char *at, const char *end, Cells *row,
                      Buffer *unquoted)
{
    if (text_starts_with(text_between(at, end), BOM))
        at += strlen(BOM);
    size_t mark = unquoted->length;
    bool crossed = false;
    const char *next = split_with(dialect, QUOTES_ACROSS_CELLS, at, end, row, unquoted, &crossed);
    bool fits = row->count == dialect->width;
    if (!crossed || (fits && row->lines == 1))
        return next;

    // Two stray quotes, as in `"x` and `7"`, look like one quoted cell. The table's width decides.
    if (!lines_are_rows(dialect, at, fits ? next : line_end(at, end)))
        return next;
    if (fits && quotes_are_usual(dialect)) {
        row->swallows_rows = true;
        return next;
    }
    unquoted->length = mark;
    return split_with(dialect, QUOTES_WITHIN_CELLS, at, end, row, unquoted, &crossed);
}

size_t filled_width(const Cells *row)
{
    size_t width = row->count;
    while (width > 0 && row->cells[width - 1].length == 0)
        width--;
    return width;
}

static const char *line_start(const char *start, const char *at)
{
    while (at > start && !is_line_end(at[-1]))
        at--;
    return at;
}

// Inside a quoted cell quotes come in twos, so only the last run of odd length can have opened a
// cell that is still open at `at`.
static const char *last_odd_quotes(const char *start, const char *at)
{
    for (const char *last = NULL; (last = memrchr(start, '"', (size_t)(at - start)));) {
        for (at = last; at > start && at[-1] == '"';)
            at--;
        if ((last - at) % 2 == 0)
            return at;
    }
    return NULL;
}

static bool may_open_cell(const Dialect *dialect, const char *start, const char *quote,
                          const char *end)
{
    const char *before = quote;
    while (before > start && before[-1] == ' ')
        before--;
    if (before > start && before[-1] != dialect->separator[0] && !is_line_end(before[-1]))
        return false;
    if (!closing_quote(quote, end))
        return end - quote < MAX_QUOTED_BYTES;
    return cell_closing(dialect, quote, end) != NULL;
}

size_t whole_rows(const Dialect *dialect, Text text)
{
    const char *start = text.bytes, *end = start + text.length;
    const char *cut = line_start(start, end - (end > start && end[-1] == '\r'));
    for (;;) {
        const char *quote = last_odd_quotes(start, cut);
        if (!quote || !may_open_cell(dialect, start, quote, end))
            return (size_t)(cut - start);
        cut = line_start(start, quote);
    }
}

enum { SAMPLE_ROWS = 100 };

// Sets the dialect's width to the commonest one above 1, and returns the share of rows that have
// it, apart from empty cells after it.
static double measure(Dialect *dialect, Quoting quoting, Text head)
{
    size_t widths[SAMPLE_ROWS], filled[SAMPLE_ROWS], rows = 0, best = 0;
    Cells row = {0};
    Buffer unquoted = {0};
    buffer_room(&unquoted, head.length);
    bool crossed = false;
    for (const char *at = head.bytes, *end = at + head.length; at < end && rows < SAMPLE_ROWS;) {
        at = split_with(dialect, quoting, at, end, &row, &unquoted, &crossed);
        filled[rows] = filled_width(&row);
        if (filled[rows] > 0)
            widths[rows++] = row.count;
    }
    for (size_t i = 0; i < rows; i++) {
        size_t same = 0;
        for (size_t other = 0; other < rows; other++)
            same += filled[other] <= widths[i] && widths[i] <= widths[other];
        if (widths[i] > 1 && same > best) {
            best = same;
            dialect->width = widths[i];
        }
    }
    free(row.cells);
    free(unquoted.bytes);
    return rows ? (double)best / (double)rows : 0;
}

Dialect find_dialect(Text head)
{
    // Of two that fit equally well the earlier wins: it is less likely to be part of a name.
    static const char *const separators[] = {"\t", "::", ";", ","};
    Dialect best = {"\t", 1, 1};
    double best_share = 0;
    for (size_t i = 0; i < LENGTH(separators) && best_share < 1; i++) {
        Dialect dialect = {separators[i], strlen(separators[i]), 1};
        if (!memchr(head.bytes, separators[i][0], head.length))
            continue;
        for (int quoting = quotes_are_usual(&dialect); quoting <= QUOTES_ACROSS_CELLS; quoting++) {
            double share = measure(&dialect, (Quoting)quoting, head);
            if (share > best_share) {
                best = dialect;
                best_share = share;
            }
        }
    }
    return best;
}
