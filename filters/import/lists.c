// One list a line. Its rows differ in length, which is why the table reader cannot take it.
#include "base/memory.h"
#include "base/messages.h"
#include "import/draft.h"
#include "import/line_cells.h"
#include "import/line_shape.h"
#include "tsv/numbers.h"
#include "tsv/source.h"

#include <stdlib.h>

typedef struct {
    const ImportOptions *options;
    Draft draft;
    Text stem; // of a list's name, which is "STEM:LINE", or just "LINE" if this is empty
    LineShape shape;
    size_t padding;
} Job;

// What is made of one block of lines.
typedef struct {
    Draft draft;
    size_t padding; // cells such as nan
} Part;

static void add_flagged_items(Part *part, const LineShape *shape, LineCells *cells, LineBlock place)
{
    size_t column = shape->is_numbered;
    for (Text cell; next_line_cell(cells, &cell); column++) {
        Flag flag = flag_in(cell);
        if (flag == NO_FLAG)
            fail_at(place.file, place.number,
                    "'%.*s' is not True, False or a quantity, as the "
                    "cells above are; mend it",
                    SHOWN(cell));
        if (flag != FLAG_FALSE && column < shape->width)
            draft_entry(&part->draft, text_of(shape->items[column]));
    }
    if (column != shape->width)
        fail_at(place.file, place.number, "%zu cell%s, but the header has %zu; mend the line",
                column, plural(column), shape->width);
}

static void add_items(Part *part, const LineShape *shape, LineCells *cells)
{
    for (Text item; next_line_cell(cells, &item);) {
        if (item.length && shape->is_padded && is_undefined(item))
            part->padding++;
        else if (item.length)
            draft_entry(&part->draft, item);
    }
}

static void check_spaces_still_separate(Text line, LineBlock place)
{
    if ((text_has(line, ',') || text_has(line, '\t')) &&
        lines_with(line, ',') + lines_with(line, '\t'))
        fail_at(place.file, place.number, "spaces no longer separate the items; give --separator");
}

static void pass_first_cell(const Job *job, LineCells *cells, LineBlock place)
{
    Text id = {0};
    uint64_t number = 0;
    next_line_cell(cells, &id);
    if (job->options->first_cell == FIRST_CELL_AUTO && !job->shape.items && id.length &&
        !parse_count(id, &number))
        fail_at(place.file, place.number,
                "'%.*s' is no number, as those that start the lines above; give --first-cell id or "
                "--first-cell item",
                SHOWN(id));
}

static void find_shape(void *context, LineBlock block)
{
    Job *job = context;
    for (Text line; block.number < job->options->skip && block_next(&block, &line);) {
    }
    job->shape = find_line_shape(block, job->options);
}

static void *split_lines(const void *context, LineBlock block)
{
    const Job *job = context;
    const LineShape *shape = &job->shape;
    Part *part = allocate(1, sizeof *part);
    LineCells cells = {.separator = shape->separator};
    Buffer name = {0};
    buffer_room(&part->draft.text, 2 * block.rest.length);
    buffer_add(&name, job->stem);
    buffer_add(&name, text_of(job->stem.length ? ":" : ""));
    char *digits = buffer_room(&name, NUMBER_BYTES);
    bool assumes_spaces = !job->options->reading.separator && text_is(shape->separator, " ");
    while (block_next(&block, &cells.rest)) {
        if (block.number <= MAX(job->options->skip, shape->header_line) ||
            !text_trim(cells.rest).length)
            continue;
        if (assumes_spaces)
            check_spaces_still_separate(cells.rest, block);
        draft_list(&part->draft, text_between(name.bytes, format_count(digits, block.number)));
        if (shape->is_numbered)
            pass_first_cell(job, &cells, block);
        if (shape->items)
            add_flagged_items(part, shape, &cells, block);
        else
            add_items(part, shape, &cells);
    }
    free(name.bytes);
    free(cells.unquoted.bytes);
    return part;
}

static void keep_lines(void *context, void *parsed)
{
    Job *job = context;
    Part *part = parsed;
    draft_append(&job->draft, &part->draft);
    job->padding += part->padding;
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
                   (LineScan){find_shape, split_lines, keep_lines, &job});
        line_shape_free(&job.shape);
    }
    if (job.draft.rows == 0)
        fail_at(source_name(files.paths[0]), 0, "the input is empty; give one list a line");
    if (job.padding)
        note("left out %zu cell%s such as nan or NA, which only fill up short lines", job.padding,
             plural(job.padding));
    draft_publish(&job.draft, out, "list item");
    unique_names_free(&stems);
}
