// One list a line. Its rows differ in length, which is why the table reader cannot take it.
#include "base/memory.h"
#include "base/messages.h"
#include "import/draft.h"
#include "import/formats.h"
#include "tables/table.h"
#include "tsv/line_blocks.h"
#include "tsv/numbers.h"
#include "tsv/source.h"

#include <stdlib.h>

typedef struct {
    const ImportOptions *options;
    Draft draft;
    Text stem; // of a list's name, which is "STEM:LINE", or just "LINE" if this is empty
    Text separator;
} Job;

// What one thread works with.
typedef struct {
    Text separator;
    Draft draft;
    Buffer name, unquoted;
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
    if (!counts[best] && sample.length)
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

static void add_items(Splitter *splitter, Text line)
{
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

static void choose_separator(void *context, LineBlock block)
{
    Job *job = context;
    for (Text line; block.number < job->options->skip && block_next(&block, &line);) {
    }
    const char *given = job->options->separator;
    job->separator = text_of(given ? given : guess_separator(block.rest, block.file));
}

static void *split_lines(const void *context, LineBlock block)
{
    const Job *job = context;
    Splitter splitter = {.separator = job->separator};
    buffer_room(&splitter.draft.text, 2 * block.rest.length);
    buffer_add(&splitter.name, job->stem);
    buffer_add(&splitter.name, text_of(job->stem.length ? ":" : ""));
    char *digits = buffer_room(&splitter.name, NUMBER_BYTES);
    bool assumes_spaces = !job->options->separator && text_is(job->separator, " ");
    for (Text line; block_next(&block, &line);) {
        if (block.number <= job->options->skip)
            continue;
        if (assumes_spaces &&
            (memchr(line.bytes, ',', line.length) || memchr(line.bytes, '\t', line.length)) &&
            lines_with(line, ',') + lines_with(line, '\t'))
            fail_at(block.file, block.number,
                    "spaces no longer separate the items; give --separator");
        draft_list(&splitter.draft,
                   text_between(splitter.name.bytes, format_count(digits, block.number)));
        add_items(&splitter, line);
    }
    free(splitter.name.bytes);
    free(splitter.unquoted.bytes);
    return memcpy(allocate(1, sizeof(Draft)), &splitter.draft, sizeof(Draft));
}

static void keep_lines(void *context, void *part)
{
    Job *job = context;
    draft_append(&job->draft, part);
    free(part);
}

void import_lines(Writer *out, Files files, const ImportOptions *options)
{
    Job job = {options, .stem = text_of("")};
    UniqueNames stems = {.names = names_new()};
    for (size_t i = 0; i < files.count; i++) {
        if (files.count > 1)
            job.stem = list_name(&stems, file_title(files.paths[i]));
        scan_lines(files.paths[i], options->reading.encoding,
                   (LineScan){choose_separator, split_lines, keep_lines, &job});
    }
    if (job.draft.rows == 0)
        fail_at(source_name(files.paths[0]), 0, "the input is empty; give one list a line");
    draft_publish(&job.draft, out, "list item");
    unique_names_free(&stems);
}
