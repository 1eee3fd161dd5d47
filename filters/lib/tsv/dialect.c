#include "tsv/dialect.h"

#include "base/memory.h"
#include "base/padded.h"

#include <ctype.h>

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

// The first quote after `opening` that is not escaped, or NULL.
static const char *closing_quote(Quoting quoting, const char *opening, const char *end)
{
    end = opening + MIN(end - opening, MAX_QUOTED_BYTES);
    for (const char *at = opening + 1; (at = memchr(at, '"', (size_t)(end - at))); at++) {
        size_t backslashes = 0;
        while (quoting == QUOTES_WITH_BACKSLASHES && *(at - 1 - backslashes) == '\\')
            backslashes++;
        if (backslashes % 2 == 1)
            continue;
        if (at + 1 == end || at[1] != '"')
            return at;
        at++;
    }
    return NULL;
}

static const char *skip_spaces(const Dialect *dialect, const char *at, const char *end)
{
    while (at < end && *at == ' ' && dialect->separator != ' ')
        at++;
    return at;
}

static const char *cell_end(const Dialect *dialect, const char *at, const char *end)
{
    char mark = dialect->separator;
    size_t last = dialect->separator_length - 1;
    while (at < end && !is_line_end(*at) && !(*at == mark && at + last < end && at[last] == mark))
        at++;
    return at;
}

// The quote that closes the cell which the quote at `at` opens, or NULL if that is a stray one.
static const char *cell_closing(const Dialect *dialect, Quoting quoting, const char *at,
                                const char *end)
{
    const char *closing = closing_quote(quoting, at, end);
    if (!closing)
        return NULL;
    const char *after = skip_spaces(dialect, closing + 1, end);
    return cell_end(dialect, after, MIN(after + 2, end)) == after ? closing : NULL;
}

static Text unquote(Quoting quoting, const char *opening, const char *closing, Buffer *unquoted,
                    size_t *lines)
{
    char *start = unquoted->bytes + unquoted->length, *out = start;
    for (const char *at = opening + 1; at < closing;) {
        bool is_escape = *at == '"' || (quoting == QUOTES_WITH_BACKSLASHES && *at == '\\' &&
                                        (at[1] == '"' || at[1] == '\\'));
        at += is_escape;
        bool line_ends = is_line_end(*at);
        *out++ = (char)(line_ends || *at == '\t' ? ' ' : *at);
        *lines += line_ends;
        at = line_ends ? next_line(at, closing) : at + 1;
    }
    unquoted->length += (size_t)(out - start);
    return text_between(start, out);
}

const char *split_row_by(const Dialect *dialect, Quoting quoting, const char *at, const char *end,
                         Cells *row, Buffer *unquoted)
{
    *row = (Cells){row->cells, .capacity = row->capacity, .lines = 1};
    for (;; at += dialect->separator_length) {
        const char *start = skip_spaces(dialect, at, end), *closing = NULL;
        at = cell_end(dialect, start, end);
        Text cell = text_between(start, at);
        if (start < end && *start == '"') {
            closing =
                cell_closing(dialect, quoting, start, quoting == QUOTES_WITHIN_CELLS ? at : end);
            row->has_stray |= !closing;
        }
        if (closing) {
            row->has_crossing |= closing > at;
            cell = unquote(quoting, start, closing, unquoted, &row->lines);
            at = skip_spaces(dialect, closing + 1, end);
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

static bool is_sound(const Dialect *dialect, const Cells *row)
{
    return !row->has_stray && row->count >= dialect->width &&
           (dialect->width == 0 || filled_width(row) <= dialect->width);
}

const char *split_row(const Dialect *dialect, const char *at, const char *end, Cells *row,
                      Buffer *unquoted)
{
    if (text_starts_with(text_between(at, end), BOM))
        at += strlen(BOM);
    if (dialect->width == 0)
        end = next_line(line_end(at, end), end);
    size_t mark = unquoted->length;
    const char *next = split_row_by(dialect, QUOTES_OF_CSV, at, end, row, unquoted);
    if (dialect->takes_backslashes && !is_sound(dialect, row) &&
        memchr(at, '\\', (size_t)(next - at))) {
        unquoted->length = mark;
        next = split_row_by(dialect, QUOTES_WITH_BACKSLASHES, at, end, row, unquoted);
        if (is_sound(dialect, row))
            return next;
        unquoted->length = mark;
        next = split_row_by(dialect, QUOTES_OF_CSV, at, end, row, unquoted);
    }
    bool fits = row->count == dialect->width;
    if (!row->has_crossing || (fits && row->lines == 1))
        return next;

    // Two stray quotes, as in `"x` and `7"`, look like one quoted cell. The table's width decides.
    if (!lines_are_rows(dialect, at, fits ? next : line_end(at, end)))
        return next;
    if (fits && quotes_are_usual(dialect)) {
        row->swallows_rows = true;
        return next;
    }
    unquoted->length = mark;
    return split_row_by(dialect, QUOTES_WITHIN_CELLS, at, end, row, unquoted);
}

size_t filled_width(const Cells *row)
{
    size_t width = row->count;
    while (width > 0 && row->cells[width - 1].length == 0)
        width--;
    return width;
}

bool is_remark(const Dialect *dialect, const Cells *row)
{
    Text first = row->cells[0];
    if (first.length == 0 || !ispunct((unsigned char)first.bytes[0]) ||
        (row->count >= dialect->width && filled_width(row) <= dialect->width))
        return false;
    return text_starts_with(first, "# ") || (text_is(first, "#") && dialect->separator == ' ') ||
           (row->count == 1 && dialect->width > 1);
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
    for (const char *last = NULL; (last = text_find_last(text_between(start, at), '"'));) {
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
    while (before > start && before[-1] == ' ' && dialect->separator != ' ')
        before--;
    if (before > start && before[-1] != dialect->separator && !is_line_end(before[-1]))
        return false;
    if (!closing_quote(QUOTES_OF_CSV, quote, end))
        return end - quote < MAX_QUOTED_BYTES;
    return cell_closing(dialect, QUOTES_OF_CSV, quote, end) != NULL;
}

size_t whole_rows(const Dialect *dialect, Text text)
{
    const char *start = text.bytes, *end = start + text.length;
    const char *cut = line_start(start, end - (end > start && end[-1] == '\r'));
    for (;;) {
        const char *quote = dialect->width ? last_odd_quotes(start, cut) : NULL;
        if (!quote || !may_open_cell(dialect, start, quote, end))
            return (size_t)(cut - start);
        cut = line_start(start, quote);
    }
}
