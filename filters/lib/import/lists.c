// One list a line. Its rows differ in length, which is why the table reader cannot take it.
#include "base/memory.h"
#include "base/messages.h"
#include "import/draft.h"
#include "import/formats.h"
#include "tables/numbers.h"
#include "tables/source.h"
#include "tables/table.h"

#include <stdlib.h>

// The separator is told from this much of each file.
enum { SAMPLE_BYTES = 1 << 20 };

typedef struct {
    Draft draft;
    Buffer name, unquoted;
    size_t stem_length; // the name is "STEM:", then a line's number
    const char *file;
    Text separator;
    bool is_guessed;
} Splitter;

static size_t lines_with(Text sample, char mark)
{
    size_t count = 0;
    for (Text line; text_split(&sample, '\n', &line);) {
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
static const char *guess_separator(Text sample, const char *file)
{
    static const char *const marks[] = {",", ";", "|"};
    if (lines_with(sample, '\t'))
        return "\t";
    size_t counts[LENGTH(marks)], best = 0;
    for (size_t i = 0; i < LENGTH(marks); i++) {
        counts[i] = lines_with(sample, *marks[i]);
        best = counts[i] > counts[best] ? i : best;
    }
    for (size_t i = 0; i < LENGTH(marks); i++)
        if (i != best && 2 * counts[i] > counts[best])
            fail_at(file, 0, "both '%s' and '%s' could separate the items; give --separator",
                    marks[best], marks[i]);
    if (counts[best] && lines_with(sample, ' ') > 10 * counts[best])
        fail_at(file, 0, "both '%s' and spaces could separate the items; give --separator",
                marks[best]);
    if (!counts[best])
        note_at(file, 0, "took spaces to separate the items; if they do not, give --separator");
    return counts[best] ? marks[best] : " ";
}

static const char *find_separator(Text separator, const char *at, const char *end)
{
    size_t length = (size_t)(end - at);
    const char *found = separator.length == 1
                            ? memchr(at, separator.bytes[0], length)
                            : memmem(at, length, separator.bytes, separator.length);
    return found ? found : end;
}

// Unquotes the item that opens at `at`, and returns where it ends. NULL if the quote is just text.
static const char *take_quoted(Splitter *splitter, const char *at, const char *end)
{
    splitter->unquoted.length = 0;
    for (const char *quote; ++at < end && (quote = memchr(at, '"', (size_t)(end - at)));) {
        bool is_doubled = quote + 1 < end && quote[1] == '"';
        buffer_add(&splitter->unquoted, text_between(at, quote + is_doubled));
        at = quote + 1;
        if (!is_doubled) {
            const char *stop = find_separator(splitter->separator, at, end);
            return text_trim(text_between(at, stop)).length ? NULL : stop;
        }
    }
    return NULL;
}

static void add_list(Splitter *splitter, Text line, size_t number)
{
    if (splitter->is_guessed && splitter->separator.bytes[0] == ' ' &&
        (lines_with(line, ',') || lines_with(line, '\t')))
        fail_at(splitter->file, number, "spaces no longer separate the items; give --separator");
    splitter->name.length = splitter->stem_length;
    char *name_end = format_count(buffer_room(&splitter->name, NUMBER_BYTES), number);
    draft_list(&splitter->draft, text_between(splitter->name.bytes, name_end));

    for (const char *at = line.bytes, *end = at + line.length;;) {
        const char *stop = find_separator(splitter->separator, at, end), *closed = NULL;
        Text item = text_trim(text_between(at, stop));
        if (item.length && item.bytes[0] == '"' &&
            (closed = take_quoted(splitter, item.bytes, end))) {
            item = text_trim(buffer_text(&splitter->unquoted));
            stop = closed;
        }
        if (item.length)
            draft_entry(&splitter->draft, item);
        if (stop == end)
            return;
        at = stop + splitter->separator.length;
    }
}

static void add_file(Splitter *splitter, const char *path, const ImportOptions *options)
{
    Lines lines = lines_open(path, reading.encoding);
    Buffer sample = {0};
    Text line;
    while (sample.length < SAMPLE_BYTES && lines_next(&lines, &line)) {
        if (lines.number > options->skip)
            buffer_add(&sample, line);
        buffer_add(&sample, text_of("\n"));
    }
    Text rest = buffer_text(&sample);
    splitter->file = lines.file;
    splitter->is_guessed = !options->separator;
    splitter->separator =
        text_of(options->separator ? options->separator : guess_separator(rest, lines.file));

    for (size_t number = 1; text_split(&rest, '\n', &line); number++)
        add_list(splitter, line, number);
    while (lines_next(&lines, &line))
        if (lines.number > options->skip)
            add_list(splitter, line, lines.number);
    lines_close(&lines);
    free(sample.bytes);
}

void import_lines(Writer *out, Files files, const ImportOptions *options)
{
    Splitter splitter = {0};
    UniqueNames stems = {.names = names_new()};
    for (size_t i = 0; i < files.count; i++) {
        splitter.name.length = 0;
        if (files.count > 1) {
            buffer_add(&splitter.name, list_name(&stems, file_title(files.paths[i])));
            buffer_add(&splitter.name, text_of(":"));
        }
        splitter.stem_length = splitter.name.length;
        add_file(&splitter, files.paths[i], options);
    }
    if (splitter.draft.rows == 0)
        fail_at(splitter.file, 0, "the input is empty; give one list a line");
    draft_publish(&splitter.draft, out, "list item");
    unique_names_free(&stems);
    free(splitter.name.bytes);
    free(splitter.unquoted.bytes);
}
