#include "sniff/separator.h"

#include "base/memory.h"
#include "base/messages.h"
#include "sniff/brackets.h"
#include "sniff/usual_names.h"

#include <ctype.h>
#include <stdlib.h>

enum { MEASURED_ROWS = 100 };

static Text first_line(Text text)
{
    return text_between(text.bytes, line_end(text.bytes, text.bytes + text.length));
}

bool starts_with_own_header(Text head)
{
    Text rest = first_line(head), first = {0};
    text_split(&rest, '\t', &first);
    return text_is_among(first, OWN_FIRST_COLUMNS) || text_is_among(first_line(head), OWN_HEADERS);
}

char stated_separator(Text head)
{
    Text line = first_line(head);
    if (line.length == 7 && line.bytes[0] == '"')
        line = (Text){line.bytes + 1, 5};
    return (char)(line.length == 5 && strncasecmp(line.bytes, "sep=", 4) == 0 ? line.bytes[4] : 0);
}

// How well a separator fits.
typedef struct {
    size_t width; // the commonest above 1
    double share; // of the rows that have it, apart from empty cells after it
    bool is_in_first_row, is_in_most_rows; // the latter from the first row that has it
} Fit;

static Fit measure(const Dialect *dialect, Quoting quoting, Text head)
{
    size_t widths[MEASURED_ROWS], filled[MEASURED_ROWS], rows = 0, above = 0, holding = 0, best = 0;
    Cells row = {0};
    Buffer unquoted = {0};
    buffer_room(&unquoted, head.length);
    for (const char *at = head.bytes, *end = at + head.length; at < end && rows < MEASURED_ROWS;) {
        at = split_row_by(dialect, quoting, at, end, &row, &unquoted);
        filled[rows] = filled_width(&row);
        if (filled[rows] == 0 || text_starts_with(row.cells[0], "# "))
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

// Without a separator if a table cannot have this one.
static Dialect dialect_of(const char *separator)
{
    if (strcmp(separator, "tab") == 0 || strcmp(separator, "\\t") == 0)
        separator = "\t";
    size_t length = strlen(separator);
    unsigned char mark = (unsigned char)separator[0];
    if (length == 0 || length > 2 || separator[length - 1] != separator[0] || mark == '"' ||
        !(ispunct(mark) || isblank(mark)))
        return (Dialect){0};
    return (Dialect){separator[0], length, .takes_backslashes = true};
}

Dialect find_dialect(Text head, const char *typed, bool is_own)
{
    const char stated[] = {stated_separator(head), '\0'};
    typed = typed || !*stated ? typed : stated;
    if (typed && !dialect_of(typed).separator)
        fail_usage("--separator takes tab, a space, or an ASCII mark such as | or ::, not '%s'",
                   typed);
    Dialect best = dialect_of(typed && !is_own ? typed : "\t");
    best.takes_backslashes = !is_own;
    Fit most = best_fit(&best, head);
    best.width = most.width;
    if (is_own || typed)
        return best;

    // A first row without the separator is a title, or else heads one column whose names hold it.
    bool may_have_title = !is_usual_name(USUAL_IDS, first_line(head));
    // Of two that fit equally well the earlier wins: it is less likely to be part of a name.
    static const char *const others[] = {"::", ";", ",", "|"};
    for (size_t i = 0; i < LENGTH(others) && most.share < 1; i++) {
        Dialect dialect = dialect_of(others[i]);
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

size_t lines_with(Text lines, char mark)
{
    size_t count = 0;
    if (!text_has(lines, mark))
        return 0;
    for (Text line; text_split(&lines, '\n', &line);) {
        bool is_quoted = false, is_found = false;
        for (size_t i = 0; i < line.length && !is_found; i++) {
            is_quoted ^= line.bytes[i] == '"';
            is_found = line.bytes[i] == mark && !is_quoted;
        }
        count += is_found && !text_starts_with(line, "# ");
    }
    return count;
}

// Names may hold commas and the like, so a mark must be on twice as many lines as any other.
static const char *commonest_separator(const char *file, Text head)
{
    static const char *const marks[] = {",", ";", "|"};
    size_t counts[LENGTH(marks)], best = 0;
    for (size_t i = 0; i < LENGTH(marks); i++) {
        counts[i] = lines_with(head, *marks[i]);
        best = counts[i] > counts[best] ? i : best;
    }
    for (size_t i = 0; i < LENGTH(marks); i++)
        if (i != best && 2 * counts[i] > counts[best])
            fail_at(file, 0, "both '%s' and '%s' could separate the items; give --separator",
                    marks[best], marks[i]);
    size_t spaces = lines_with(head, ' ');
    if (counts[best] && spaces > 10 * counts[best])
        fail_at(file, 0, "both '%s' and spaces could separate the items; give --separator",
                marks[best]);
    if (!counts[best] && spaces)
        note_at(file, 0, "took spaces to separate the items; if they do not, give --separator");
    return counts[best] ? marks[best] : " ";
}

Dialect find_ragged_dialect(const char *file, Text head, const char *typed, const char **mark)
{
    const char stated[] = {stated_separator(head), '\0'};
    if (typed && !dialect_of(typed).separator)
        *mark = typed;
    else if (typed || *stated)
        return dialect_of(typed ? typed : dialect_of(stated).separator ? stated : "\t");
    else if (!is_whole_list(text_trim(first_line(head))) && !lines_with(head, '\t'))
        return dialect_of(commonest_separator(file, head));
    return dialect_of("\t");
}
