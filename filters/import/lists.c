// One list a line. Its rows differ in length, which is why the table reader cannot take it.
#include "base/memory.h"
#include "base/messages.h"
#include "base/padded.h"
#include "import/draft.h"
#include "import/formats.h"
#include "sniff/cell_lists.h"
#include "sniff/flags.h"
#include "sniff/list_lines.h"
#include "sniff/separator.h"
#include "tsv/lines.h"
#include "tsv/numbers.h"

#include <stdlib.h>

typedef struct {
    const ImportOptions *options;
    Draft draft;
    Text stem; // of a list's name, which is "STEM:LINE", or just "LINE" if this is empty
    ListLines shape;
    size_t padding, remarks;
} Job;

// What is made of one block of lines.
typedef struct {
    Draft draft;
    size_t padding, remarks; // the former are cells such as nan
} Part;

// Also at quotes and control characters, and where a no-break space or byte order mark may start.
static inline uint64_t find_stops(const char *at, char separator)
{
    Bytes bytes = load_bytes(at);
    return match_bits((bytes == separator) | (bytes == '"') | ((bytes & ~0x1f) == 0) |
                      (bytes == '\xc2') | (bytes == '\xef'));
}

// Takes the next line if its cells can stand in a table as they are, as nearly all can. Names are
// copied while their ends are looked for, in pieces of a fixed size.
static bool add_plain_line(Part *part, LineBlock *block, char separator, Text padded_list)
{
    Buffer *text = &part->draft.text;
    const char *at = block->rest.bytes, *end = at + block->rest.length;
    size_t length = (size_t)((const char *)memchr(at, '\n', block->rest.length) - at), rows = 0;
    char *out = buffer_room(text, (length / 2 + 2) * (padded_list.length + 2) + BLOCK_PADDING);
    do {
        const char *start = at;
        for (size_t i = 0; i < padded_list.length; i += sizeof(Bytes))
            memcpy(out + i, padded_list.bytes + i, sizeof(Bytes));
        out += padded_list.length;
        for (size_t step = NAME_PADDING; step == NAME_PADDING; at += step, out += step) {
            memcpy(out, at, NAME_PADDING);
            uint64_t stops = find_stops(at, separator) | find_stops(at + 16, separator) << 16;
            step = (size_t)__builtin_ctzll(stops | UINT64_C(1) << NAME_PADDING);
        }
        if ((*at != separator && *at != '\n') || at == start || *start == '#' || *start == ' ' ||
            at[-1] == ' ')
            return false;
        *out++ = '\n';
        rows++;
    } while (*at++ != '\n');
    text->length = (size_t)(out - text->bytes);
    part->draft.rows += rows;
    *block = (LineBlock){block->file, block->number + 1, text_between(at, end)};
    return true;
}

static void add_flagged_items(Part *part, const ListLines *shape, const Cells *row, LineBlock place)
{
    if (row->count != shape->item_count)
        fail_at(place.file, place.number, "%zu cell%s, but the header has %zu; mend the line",
                row->count, plural(row->count), shape->item_count);
    for (size_t column = shape->has_ids; column < row->count; column++) {
        Flag flag = flag_of(row->cells[column]);
        if (flag == NO_FLAG)
            fail_at(place.file, place.number,
                    "'%.*s' is not True, False or a quantity, as the cells above are; mend it",
                    SHOWN(row->cells[column]));
        if (flag >= FLAG_SET)
            draft_entry(&part->draft, text_of(shape->items[column]));
    }
}

static void add_item(void *draft, Text item)
{
    draft_entry(draft, item);
}

static void add_items(Part *part, const ListLines *shape, const Cells *row, LineBlock place)
{
    if (shape->is_numbered && row->cells[0].length && !parse_count(row->cells[0], &(uint64_t){0}))
        fail_at(place.file, place.number,
                "'%.*s' is no number, as those that start the lines above; give --first-cell id or "
                "--first-cell item",
                SHOWN(row->cells[0]));
    for (const Text *cell = row->cells + shape->has_ids; cell < row->cells + row->count; cell++) {
        if (cell->length && shape->is_padded && is_undefined(*cell))
            part->padding++;
        else if (!split_cell(*cell, shape->mark, add_item, &part->draft))
            fail_at(place.file, place.number, BROKEN_LIST, SHOWN(*cell));
    }
}

static void find_shape(void *context, LineBlock block)
{
    Job *job = context;
    for (Text line; block.number < job->options->skip && block_next(&block, &line);) {
    }
    job->shape = sniff_list_lines(block.file, block.rest, job->options->skip, job->options->reading,
                                  (FirstCell)job->options->first_cell);
}

static void *split_lines(const void *context, LineBlock block)
{
    const Job *job = context;
    const ListLines *shape = &job->shape;
    char separator = shape->dialect.separator;
    bool assumes_spaces = !job->options->reading.separator && separator == ' ';
    bool may_be_plain = !(shape->mark || shape->has_ids || shape->is_padded || shape->items) &&
                        shape->dialect.separator_length == 1 && !text_has(job->stem, '"') &&
                        !(assumes_spaces && text_has(block.rest, ','));
    Part *part = allocate(1, sizeof *part);
    Cells row = {0};
    Buffer name = {0}, unquoted = {0};
    buffer_room(&unquoted, block.rest.length);
    buffer_room(&part->draft.text, 2 * block.rest.length);
    buffer_add(&name, job->stem);
    buffer_add(&name, text_of(job->stem.length ? ":" : ""));
    char *digits = memset(buffer_room(&name, NUMBER_BYTES), 0, NUMBER_BYTES);
    for (Text line; block.rest.length > 0;) {
        char *name_end = format_count(digits, block.number + 1);
        *name_end = '\t';
        if (may_be_plain && block.number >= shape->lines_before &&
            add_plain_line(part, &block, separator, text_between(name.bytes, name_end + 1)))
            continue;
        block_next(&block, &line);
        split_row(&shape->dialect, line.bytes, line.bytes + line.length, &row, &unquoted);
        if (block.number <= shape->lines_before || !text_trim(line).length)
            continue;
        if (is_remark(&shape->dialect, &row)) {
            part->remarks++;
            continue;
        }
        if (assumes_spaces && lines_with(line, ',') + lines_with(line, '\t') > 0)
            fail_at(block.file, block.number,
                    "spaces no longer separate the items; give --separator");
        draft_list(&part->draft, text_between(name.bytes, name_end));
        (shape->items ? add_flagged_items : add_items)(part, shape, &row, block);
    }
    free(name.bytes);
    free(row.cells);
    free(unquoted.bytes);
    return part;
}

static void keep_lines(void *context, void *parsed)
{
    Job *job = context;
    Part *part = parsed;
    // One large buffer gets huge pages, where a piece for each block would fault in small ones.
    buffer_add(&job->draft.text, buffer_text(&part->draft.text));
    job->draft.rows += part->draft.rows;
    free(part->draft.text.bytes);
    free(part->draft.list.bytes);
    job->padding += part->padding;
    job->remarks += part->remarks;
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
        while (job.shape.item_count > 0)
            free(job.shape.items[--job.shape.item_count]);
        free(job.shape.items);
    }
    if (job.draft.rows == 0)
        fail_at(source_name(files.paths[0]), 0, "the input is empty; give one list a line");
    if (job.padding)
        note("left out %zu cell%s such as nan or NA, which only fill up short lines", job.padding,
             plural(job.padding));
    if (job.remarks)
        note(REMARKS, job.remarks, plural(job.remarks));
    draft_publish(&job.draft, out, "list item");
    unique_names_free(&stems);
}
