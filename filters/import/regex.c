// Any text: a row for each line that a pattern matches, and a column for each named group.
#include "base/memory.h"
#include "base/messages.h"
#include "base/pattern.h"
#include "import/draft.h"
#include "import/formats.h"
#include "tsv/lines.h"
#include "tsv/source.h"

#include <stdlib.h>

// The rows made of some lines, and the lines that did not match.
typedef struct {
    Draft draft;
    size_t left_out, first_left_out;
} MatchedLines;

typedef struct {
    const ImportOptions *options;
    size_t *groups; // those with names
    size_t group_count;
    Text list; // the first column, unless it is empty
    MatchedLines all;
} Job;

static void *match_lines(const void *context, LineBlock block)
{
    const Job *job = context;
    static _Thread_local Pattern *own;
    Pattern *pattern = own = own ? own : pattern_new(job->options->pattern);
    MatchedLines *matches = allocate(1, sizeof *matches);
    Text *cells = allocate(job->group_count + 1, sizeof *cells);
    cells[0] = job->list;
    size_t first = job->list.length > 0;
    buffer_room(&matches->draft.text, block.rest.length);
    for (Text line; block_next(&block, &line);) {
        if (block.number <= job->options->skip || text_trim(line).length == 0)
            continue;
        if (!pattern_matches(pattern, line)) {
            if (matches->left_out++ == 0)
                matches->first_left_out = block.number;
            continue;
        }
        for (size_t i = 0; i < job->group_count; i++)
            cells[first + i] = text_trim(pattern_group(pattern, job->groups[i]));
        draft_row(&matches->draft, cells, first + job->group_count);
    }
    free(cells);
    return matches;
}

static void keep_matches(void *context, void *parsed)
{
    MatchedLines *all = &((Job *)context)->all, *part = parsed;
    draft_append(&all->draft, &part->draft);
    if (all->left_out == 0)
        all->first_left_out = part->first_left_out;
    all->left_out += part->left_out;
    free(part);
}

void import_regex(Writer *out, Files files, const ImportOptions *options)
{
    const Pattern *pattern = pattern_new(options->pattern);
    Job job = {options, .groups = allocate(pattern_groups(pattern), sizeof(size_t))};
    for (size_t group = 1; group <= pattern_groups(pattern); group++)
        if (pattern_group_name(pattern, group))
            job.groups[job.group_count++] = group;
    if (job.group_count == 0)
        fail_usage("the pattern has no named group; write '(?<list>...)' and '(?<item>...)'");
    // One column alone is of no use, so then each file is a list.
    bool is_by_file = job.group_count == 1;
    UniqueNames lists = {.names = names_new()};
    for (size_t i = 0; i < files.count; i++) {
        if (is_by_file)
            job.list = list_name(&lists, file_title(files.paths[i]));
        job.all.left_out = 0;
        scan_lines(files.paths[i], options->reading.encoding,
                   (LineScan){NULL, match_lines, keep_matches, &job});
        if (job.all.left_out)
            note_at(source_name(files.paths[i]), job.all.first_left_out,
                    "left out %zu line%s that the pattern does not match", job.all.left_out,
                    plural(job.all.left_out));
    }
    if (job.all.draft.rows == 0)
        fail("the input is empty, or no line matches; try the pattern with grep -P");

    if (is_by_file)
        write_string(out, "list");
    for (size_t i = 0; i < job.group_count; i++)
        write_string(out, pattern_group_name(pattern, job.groups[i]));
    end_row(out);
    draft_publish(&job.all.draft, out, NULL);
}
