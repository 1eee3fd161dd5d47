#include "import/line_cells.h"

#include "base/memory.h"
#include "base/messages.h"

const char *unquote_cell(LineCells *cells, const char *quote)
{
    const char *at = quote, *end = cells->rest.bytes + cells->rest.length;
    cells->unquoted.length = 0;
    while (++at < end && (quote = memchr(at, '"', (size_t)(end - at)))) {
        bool is_doubled = quote + 1 < end && quote[1] == '"';
        buffer_add(&cells->unquoted, text_between(at, quote + is_doubled));
        at = quote + 1;
        if (!is_doubled) {
            const char *stop = find_cell_end(cells, at);
            return text_trim(text_between(at, stop)).length ? NULL : stop;
        }
    }
    return NULL;
}

size_t lines_with(Text lines, char mark)
{
    size_t count = 0;
    for (Text line; text_split(&lines, '\n', &line);) {
        bool is_quoted = false, is_found = false;
        for (size_t i = 0; i < line.length && !is_found; i++) {
            is_quoted ^= line.bytes[i] == '"';
            is_found = line.bytes[i] == mark && !is_quoted;
        }
        count += is_found;
    }
    return count;
}

// Names may hold commas and the like, so a mark must be on twice as many lines as any other.
const char *guess_cell_separator(Text lines, const char *file)
{
    static const char *const marks[] = {",", ";", "|"};
    if (lines_with(lines, '\t'))
        return "\t";
    size_t counts[LENGTH(marks)], best = 0;
    for (size_t i = 0; i < LENGTH(marks); i++) {
        counts[i] = lines_with(lines, *marks[i]);
        best = counts[i] > counts[best] ? i : best;
    }
    for (size_t i = 0; i < LENGTH(marks); i++)
        if (i != best && 2 * counts[i] > counts[best])
            fail_at(file, 0, "both '%s' and '%s' could separate the items; give --separator",
                    marks[best], marks[i]);
    if (counts[best] && lines_with(lines, ' ') > 10 * counts[best])
        fail_at(file, 0, "both '%s' and spaces could separate the items; give --separator",
                marks[best]);
    if (!counts[best] && lines.length)
        note_at(file, 0, "took spaces to separate the items; if they do not, give --separator");
    return counts[best] ? marks[best] : " ";
}
