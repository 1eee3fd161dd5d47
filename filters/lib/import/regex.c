// Any text: a row for each line that a pattern matches, and a column for each named group.
#include "base/memory.h"
#include "base/messages.h"
#include "base/pattern.h"
#include "import/draft.h"
#include "import/formats.h"
#include "tables/source.h"
#include "tables/table.h"

#include <stdlib.h>

typedef struct {
    Pattern *pattern;
    size_t *groups; // those with names
    size_t count;
} Columns;

static Columns find_columns(const char *source)
{
    Columns columns = {.pattern = pattern_new(source)};
    size_t groups = pattern_groups(columns.pattern);
    columns.groups = allocate(groups + 1, sizeof *columns.groups);
    for (size_t group = 1; group <= groups; group++)
        if (pattern_group_name(columns.pattern, group))
            columns.groups[columns.count++] = group;
    if (columns.count == 0)
        fail_usage("the pattern has no named group; write '(?<list>...)' and '(?<item>...)'");
    return columns;
}

static Text matched(const Columns *columns, size_t column)
{
    return text_trim(pattern_group(columns->pattern, columns->groups[column]));
}

static void add_file(Draft *draft, const char *path, const Columns *columns, size_t skip)
{
    size_t left_out = 0, first_line = 0;
    Lines lines = lines_open(path, reading.encoding);
    for (Text line; lines_next(&lines, &line);) {
        if (lines.number <= skip || text_trim(line).length == 0)
            continue;
        if (!pattern_matches(columns->pattern, line)) {
            first_line = left_out++ ? first_line : lines.number;
            continue;
        }
        buffer_add(&draft->text, buffer_text(&draft->list));
        for (size_t i = 0; i < columns->count; i++)
            draft_cell(draft, matched(columns, i), i + 1 < columns->count ? '\t' : '\n');
    }
    if (left_out)
        note_at(lines.file, first_line, "left out %zu line%s that the pattern does not match",
                left_out, plural(left_out));
    lines_close(&lines);
}

void import_regex(Writer *out, Files files, const ImportOptions *options)
{
    Columns columns = find_columns(options->pattern);
    // One column alone is of no use, so then each file is a list.
    bool is_by_file = columns.count == 1;
    UniqueNames lists = {.names = names_new()};
    Draft draft = {0};
    for (size_t i = 0; i < files.count; i++) {
        if (is_by_file)
            draft_list(&draft, list_name(&lists, file_title(files.paths[i])));
        add_file(&draft, files.paths[i], &columns, options->skip);
    }
    if (draft.rows == 0)
        fail("the input is empty, or no line matches; try the pattern with grep -P");

    if (is_by_file)
        write_string(out, "list");
    for (size_t i = 0; i < columns.count; i++)
        write_string(out, pattern_group_name(columns.pattern, columns.groups[i]));
    end_row(out);
    draft_publish(&draft, out, NULL);
    unique_names_free(&lists);
    pattern_free(columns.pattern);
    free(columns.groups);
}
