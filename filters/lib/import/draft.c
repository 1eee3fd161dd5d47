#include "import/draft.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/unicode.h"

#include <stdlib.h>

enum { PIECE_BYTES = 1 << 18 };

// Copies the cell, and says whether it can stand in a table as it is.
static bool copy_plain(char *out, Text cell)
{
    bool is_plain = true;
    for (size_t i = 0; i < cell.length; i++) {
        out[i] = cell.bytes[i];
        is_plain &= (unsigned char)cell.bytes[i] >= ' ' && cell.bytes[i] != '"';
    }
    return is_plain;
}

static void add_cell(Buffer *buffer, Text cell, char end)
{
    if (copy_plain(buffer_room(buffer, cell.length), cell)) {
        buffer->length += cell.length;
    } else {
        char *name = normal_name(cell);
        spell_name(buffer, text_of(name));
        free(name);
    }
    *buffer_room(buffer, 1) = end;
    buffer->length++;
}

void draft_cell(Draft *draft, Text cell, char end)
{
    add_cell(&draft->text, cell, end);
    draft->rows += end == '\n';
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

void draft_publish(Draft *draft, Writer *out, const char *header)
{
    if (header)
        write_header(out, header);
    // The writer copies what it is given, so the whole at once would take twice the memory.
    for (size_t done = 0; done < draft->text.length; done += PIECE_BYTES)
        write_bytes(out,
                    (Text){draft->text.bytes + done, MIN(PIECE_BYTES, draft->text.length - done)});
    free(draft->text.bytes);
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

Text track_item(Buffer *scratch, Text artist, Text title, bool tracks)
{
    if (!tracks || artist.length == 0)
        return artist;
    if (title.length == 0)
        return title;
    scratch->length = 0;
    buffer_add(scratch, artist);
    buffer_add(scratch, text_of(" - "));
    buffer_add(scratch, title);
    return buffer_text(scratch);
}

void note_nameless(const char *file, size_t first_line, size_t count)
{
    if (count)
        note_at(file, first_line, "left out %zu entr%s with no artist or name", count,
                count == 1 ? "y" : "ies");
}
