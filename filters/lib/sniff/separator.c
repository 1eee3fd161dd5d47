#include "sniff/separator.h"

#include "base/memory.h"
#include "base/messages.h"
#include "sniff/usual_names.h"

#include <ctype.h>
#include <stdlib.h>

enum { SAMPLE_ROWS = 100 };

static Text first_line(Text text)
{
    return text_between(text.bytes, line_end(text.bytes, text.bytes + text.length));
}

bool starts_with_own_header(Text head)
{
    Text rest = first_line(head), first = {0};
    text_split(&rest, '\t', &first);
    return text_is_among(first, OWN_FIRST_COLUMNS);
}

// How well a separator fits.
typedef struct {
    size_t width; // the commonest above 1
    double share; // of the rows that have it, apart from empty cells after it
    bool is_in_first_row, is_in_most_rows; // the latter from the first row that has it
} Fit;

static Fit measure(const Dialect *dialect, Quoting quoting, Text head)
{
    size_t widths[SAMPLE_ROWS], filled[SAMPLE_ROWS], rows = 0, above = 0, holding = 0, best = 0;
    Cells row = {0};
    Buffer unquoted = {0};
    buffer_room(&unquoted, head.length);
    for (const char *at = head.bytes, *end = at + head.length; at < end && rows < SAMPLE_ROWS;) {
        at = split_row_by(dialect, quoting, at, end, &row, &unquoted);
        filled[rows] = filled_width(&row);
        if (filled[rows] == 0)
            continue;
        widths[rows++] = row.count;
        holding += row.count > 1;
        above += holding == 0;
    }
    free(row.cells);
    free(unquoted.bytes);

    Fit fit = {1, 0, above == 0, holding > 1 && 4 * holding > 3 * (rows - above)};
    for (size_t i = 0; i < rows; i++) {
        size_t same = 0;
        for (size_t other = 0; other < rows; other++)
            same += filled[other] <= widths[i] && widths[i] <= widths[other];
        if (widths[i] > 1 && same > best) {
            best = same;
            fit.width = widths[i];
            fit.share = (double)same / (double)rows;
        }
    }
    return fit;
}

static Fit best_fit(const Dialect *dialect, Text head)
{
    Fit fit = {.width = 1};
    if (!text_has(head, dialect->separator))
        return fit;
    if (!quotes_are_usual(dialect))
        fit = measure(dialect, QUOTES_WITHIN_CELLS, head);
    for (Quoting quoting = QUOTES_OF_CSV; quoting <= QUOTES_WITH_BACKSLASHES && fit.share < 1;
         quoting++) {
        Fit other = measure(dialect, quoting, head);
        fit = other.share > fit.share ? other : fit;
    }
    return fit;
}

static Dialect dialect_of(const char *separator, bool is_own)
{
    if (strcmp(separator, "tab") == 0 || strcmp(separator, "\\t") == 0)
        separator = "\t";
    size_t length = strlen(separator);
    unsigned char mark = (unsigned char)separator[0];
    if (length == 0 || length > 2 || separator[length - 1] != separator[0] || mark == '"' ||
        !(ispunct(mark) || isblank(mark)))
        fail_usage("--separator takes tab, a space, or an ASCII mark such as | or ::, not '%s'",
                   separator);
    return (Dialect){separator[0], length, 1, .takes_backslashes = !is_own};
}

Dialect find_dialect(Text head, const char *typed, bool is_own)
{
    Dialect best = dialect_of(typed ? typed : "\t", is_own);
    if (is_own)
        best = dialect_of("\t", is_own);
    Fit most = best_fit(&best, head);
    best.width = most.width;
    if (is_own || typed)
        return best;

    // A first row without the separator is a title, or else heads one column whose names hold it.
    bool may_have_title = !is_usual_name(USUAL_IDS, first_line(head));
    // Of two that fit equally well the earlier wins: it is less likely to be part of a name.
    static const char *const others[] = {"::", ";", ",", "|"};
    for (size_t i = 0; i < LENGTH(others) && most.share < 1; i++) {
        Dialect dialect = dialect_of(others[i], false);
        Fit fit = best_fit(&dialect, head);
        if (fit.share > most.share &&
            (fit.is_in_first_row || (may_have_title && fit.is_in_most_rows))) {
            most = fit;
            best = dialect;
            best.width = fit.width;
        }
    }
    return best;
}
