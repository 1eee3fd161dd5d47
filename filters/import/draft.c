#include "import/draft.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/padded.h"
#include "base/unicode.h"

#include <stdlib.h>

enum { WRITE_BYTES = 1 << 18 };

// Whether a cell can stand in a table as it is: it holds no quote and no control character.
static inline bool is_plain(Text cell)
{
    // Taking n from each byte of a word sets a top bit anew only if some byte is below n.
    const uint64_t ones = UINT64_MAX / 255;
    uint64_t found = 0;
    if (cell.length < sizeof found)
        for (size_t i = 0; i < cell.length; i++)
            found |= (uint64_t)((unsigned char)cell.bytes[i] < ' ' || cell.bytes[i] == '"') << 7;
    else
        for (size_t i = 0; i < cell.length; i += sizeof found) {
            uint64_t word = load_word(cell.bytes + MIN(i, cell.length - sizeof word));
            uint64_t unquoted = word ^ '"' * ones;
            found |= ((word - ' ' * ones) & ~word) | ((unquoted - ones) & ~unquoted);
        }
    return !(found & 0x80 * ones);
}

static inline void add_cell(Buffer *buffer, Text before, Text cell, char end)
{
    size_t size = before.length + cell.length + 1;
    char *out = buffer->capacity - buffer->length > size ? buffer->bytes + buffer->length
                                                         : buffer_room(buffer, size);
    out = text_put(out, before);
    if (is_plain(cell)) {
        *text_put(out, cell) = end;
        buffer->length += size;
        return;
    }
    buffer->length += before.length;
    char *name = normal_name(cell);
    spell_name(buffer, text_of(name));
    buffer_add(buffer, (Text){&end, 1});
    free(name);
}

void draft_cell(Draft *draft, Text cell, char end)
{
    add_cell(&draft->text, text_of(""), cell, end);
    draft->rows += end == '\n';
}

void draft_row(Draft *draft, const Text *cells, size_t count)
{
    Buffer *text = &draft->text;
    for (const Text *cell = cells; cell < cells + count; cell++) {
        size_t size = cell->length + sizeof(Bytes), length = cell->length;
        char *out = text->capacity - text->length > size ? text->bytes + text->length
                                                         : buffer_room(text, size);
        uint64_t odd = 0;
        for (size_t i = 0; i < length; i += sizeof(Bytes)) {
            Bytes bytes = load_bytes(cell->bytes + i);
            memcpy(out + i, &bytes, sizeof bytes);
            odd |= match_bits(((bytes & ~31) == 0) | (bytes == '"')) &
                   ((1U << MIN(length - i, sizeof bytes)) - 1);
        }
        out[length] = '\t';
        if (odd)
            draft_cell(draft, *cell, '\t');
        else
            text->length += length + 1;
    }
    text->bytes[text->length - 1] = '\n';
    draft->rows++;
}

void draft_list(Draft *draft, Text list)
{
    draft->list.length = 0;
    add_cell(&draft->list, text_of(""), list, '\t');
}

void draft_entry(Draft *draft, Text item)
{
    add_cell(&draft->text, buffer_text(&draft->list), item, '\n');
    draft->rows++;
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
        Buffer piece = draft->pieces[i];
        // The writer copies what it is given, so all at once could take twice the memory.
        for (size_t done = 0; done < piece.length; done += WRITE_BYTES)
            write_bytes(out, (Text){piece.bytes + done, MIN(WRITE_BYTES, piece.length - done)});
        free(piece.bytes);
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
