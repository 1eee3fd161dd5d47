#include "import/draft.h"

#include "base/memory.h"
#include "base/padded.h"
#include "base/unicode.h"

#include <stdlib.h>

// Adds a cell and a tab, a vector at a time. One with a quote or a control character cannot stand
// in a table as it is. The cell must be padded, and may already lie at the buffer's end.
static inline void add_padded(Buffer *text, Text cell)
{
    size_t size = cell.length + sizeof(Bytes);
    char *out =
        text->capacity - text->length > size ? text->bytes + text->length : buffer_room(text, size);
    uint64_t odd = 0;
    for (size_t i = 0; i < cell.length; i += sizeof(Bytes)) {
        Bytes bytes = load_bytes(cell.bytes + i);
        memcpy(out + i, &bytes, sizeof bytes);
        odd |= match_bits(((bytes & ~31) == 0) | (bytes == '"')) &
               ((1U << MIN(cell.length - i, sizeof bytes)) - 1);
    }
    if (odd) {
        char *name = normal_name(cell);
        spell_name(text, text_of(name));
        buffer_add(text, text_of("\t"));
        free(name);
    } else {
        out[cell.length] = '\t';
        text->length += cell.length + 1;
    }
}

static void add_cell(Buffer *text, Text cell, char end)
{
    char *copy = buffer_room(text, cell.length + NAME_PADDING);
    add_padded(text, text_between(copy, text_put(copy, cell)));
    text->bytes[text->length - 1] = end;
}

void draft_cell(Draft *draft, Text cell, char end)
{
    add_cell(&draft->text, cell, end);
    draft->rows += end == '\n';
}

void draft_row(Draft *draft, const Text *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_padded(&draft->text, cells[i]);
    draft->text.bytes[draft->text.length - 1] = '\n';
    draft->rows++;
}

void draft_list(Draft *draft, Text list)
{
    draft->list.length = 0;
    add_cell(&draft->list, list, '\t');
}

void draft_entry(Draft *draft, Text item)
{
    buffer_add(&draft->text, buffer_text(&draft->list));
    draft_cell(draft, item, '\n');
}

static void add_piece(Draft *draft, Buffer *text)
{
    if (!text->bytes)
        return;
    draft->pieces =
        grow(draft->pieces, &draft->piece_capacity, draft->piece_count + 1, sizeof *text);
    draft->pieces[draft->piece_count++] =
        (Buffer){reallocate(text->bytes, text->length + 1, 1), text->length, text->length + 1};
    *text = (Buffer){0};
}

void draft_append(Draft *draft, Draft *part)
{
    add_piece(draft, &draft->text);
    add_piece(draft, &part->text);
    draft->rows += part->rows;
    free(part->list.bytes);
    *part = (Draft){0};
}

void draft_publish(Draft *draft, Writer *out, const char *header)
{
    if (header)
        write_header(out, header);
    add_piece(draft, &draft->text);
    for (size_t i = 0; i < draft->piece_count; i++) {
        write_bytes(out, buffer_text(&draft->pieces[i]));
        free(draft->pieces[i].bytes);
    }
    free(draft->pieces);
    free(draft->list.bytes);
    *draft = (Draft){0};
}

Text list_name(UniqueNames *taken, Text title)
{
    char *normal = normal_name(title);
    uint32_t id = add_unique_name(taken, text_of(*normal ? normal : "untitled"));
    free(normal);
    return names_get(taken->names, id);
}
